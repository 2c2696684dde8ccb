package org.rankfit.internal.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MedianTest {

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 1000})
    void selectionAgreesWithSorting(int distinct) {
        SplittableRandom random = new SplittableRandom(distinct);
        for (int length = 1; length < 200; length++) {
            double[] values = random.ints(length, 0, distinct).asDoubleStream().toArray();
            double[] sorted = Arrays.stream(values).sorted().toArray();
            double median = (sorted[(length - 1) / 2] + sorted[length / 2]) / 2;
            assertThat(Median.of(values)).isEqualTo(median);
            assertThat(Median.of(sorted)).isEqualTo(median);
        }
    }
}
