package org.rankfit.internal.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrdinaryErrorsTest {

    private final OrdinaryErrors law = new OrdinaryErrors(3, 10);

    /** Student's t with ten degrees of freedom has the two-sided points 2.228139 at 5% and 4.586894 at 0.1%. */
    @Test
    void theCutIsStudentsQuantile() {
        assertThat(law.sizeOfChance(0.05)).isCloseTo(3 * 2.228139, within(1e-5));
        assertThat(law.sizeOfChance(0.001)).isCloseTo(3 * 4.586894, within(1e-5));
        assertThat(law.scores(1, i -> 3 * 2.228139)[0]).isCloseTo(1.959964, within(1e-6));
    }

    @Test
    void theScoresOfCloseSizesAreThoseOfEachAlone() {
        IntToDoubleFunction size = i -> 40 - (i - i % 2) * 0.005;
        double[] alone = IntStream.range(0, 6000)
                .mapToDouble(i -> law.scores(1, only -> size.applyAsDouble(i))[0])
                .toArray();
        assertThat(law.scores(alone.length, size)).containsExactly(alone, within(1e-6));
    }
}
