package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;

class BadInputTest {

    private static final int[] ZEROS = {0, 0};
    private static final double[] ONES = {1, 1};

    @Test
    void problemsNameTheIndexAndTheValue() {
        refused(() -> Problem.completion(2, 2, new int[] {0, 2}, ZEROS, ONES), "rowIndex[1] is 2");
        refused(() -> Problem.completion(2, 2, ZEROS, new int[] {-1, 0}, ONES), "colIndex[0] is -1");
        refused(() -> Problem.completion(2, 2, ZEROS, ZEROS, new double[] {1, Double.NaN}), "values[1] is NaN");
        refused(() -> Problem.completion(2, 2, ZEROS, new int[3], ONES), "colIndex has 3 entries");
        refused(() -> Problem.completion(0, 2, ZEROS, ZEROS, ONES), "0 x 2");
        refused(() -> Problem.table(new double[][] {{1, 2}, {3, 1 / 0.0}}), "table[1][1] is Infinity");
        refused(() -> Problem.table(new double[][] {{1, 2}, {3}}), "table[1] has 1 entries");
        refused(() -> Problem.table(new double[][] {{Double.NaN}}), "no measurements");
        refused(() -> Problem.sensing(1, 2, new double[][] {{1, 2}, {3}}, ONES), "matrices[1] has 1 entries");
        refused(() -> Problem.sensing(1, 1, new double[][] {{1}, {Double.NaN}}, ONES), "matrices[1][0] is NaN");
        refused(() -> Problem.table(new double[][] {{1, 2}}).asPositiveSemidefinite(), "square");
        refused(() -> Problem.table(new double[][] {{1, 2}}).withLabels(List.of("a"), List.of("x", "x")), "both 'x'");
    }

    @Test
    void settingsNameTheValue() {
        refused(() -> Recovery.builder().rank(0), "rank is 0");
        refused(() -> Recovery.builder().ridge(Double.NaN), "ridge is NaN");
        refused(() -> Recovery.builder().tolerance(-1), "tolerance is -1");
        refused(() -> Recovery.builder().threads(0), "threads is 0");
        refused(() -> Loss.kernel().withBandwidth(0), "bandwidth is 0");
        refused(() -> Loss.squared().withBandwidth(1), "no bandwidth");
        refused(() -> Loss.named("l3"), "huber");
        refused(() -> Recovery.builder().rank(5).build().fit(Problem.table(Examples.TABLE)), "at most 3");
    }

    @Test
    void predictionsCheckTheirIndices() {
        refused(
                () -> Examples.exact()
                        .build()
                        .fit(Problem.table(Examples.TABLE))
                        .predict(0, 3),
                "col is 3");
    }

    @Test
    void aProblemTooLargeForTheHeapIsRefusedWithItsSize() {
        int[] diagonal = IntStream.range(0, 20_000).toArray();
        Problem problem = Problem.completion(20_000, 20_000, diagonal, diagonal, new double[20_000]);
        refused(() -> Recovery.builder().rank(15_000).build().fit(problem), "MB");
    }

    private static void refused(ThrowingCallable call, String message) {
        assertThatThrownBy(call).isInstanceOf(IllegalArgumentException.class).hasMessageContaining(message);
    }
}
