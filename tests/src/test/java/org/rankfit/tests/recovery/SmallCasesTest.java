package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.rankfit.tests.recovery.Examples.GAP;
import static org.rankfit.tests.recovery.Examples.TABLE;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;

class SmallCasesTest {

    @Test
    void anEmptyColumnIsNamedAndGetsTheMeanOfTheOthers() {
        Problem problem = Problem.table(new double[][] {{1, 2, GAP}, {2, 4, GAP}, {3, GAP, GAP}})
                .withLabels(List.of("a", "b", "c"), List.of("x", "y", "z"));
        Fit fit = Examples.exact().build().fit(problem);
        assertThat(fit.predictRow(2)).containsExactly(new double[] {3, 6, 4.5}, within(1e-9));
        assertThat(fit.knows(2, 2)).isFalse();
        assertThat(fit.predict("new", "x")).isCloseTo(2, within(1e-9));
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("1 column (z) has no data"));
    }

    @ParameterizedTest
    @MethodSource("org.rankfit.tests.recovery.Examples#residualLosses")
    void zerosGiveZero(String loss) {
        Fit fit = Examples.plain(loss).rank(1).build().fit(Problem.table(new double[][] {
            {0, 0, 0}, {0, 0, 0}, {0, 0, GAP}
        }));
        assertThat(fit.predict(2, 2)).isZero();
        assertThat(fit.converged()).isTrue();
        assertThat(fit.summary() + fit.objective()).doesNotContain("NaN");
    }

    @Test
    void emptyRowsAreCountedAndCostNothing() {
        Problem problem = Problem.completion(
                2_000_000_000, 200_000, new int[] {5, 5, 70_000}, new int[] {0, 9, 0}, new double[] {1, 4, 3});
        Fit fit = Examples.exact().build().fit(problem);
        assertThat(fit.predict(70_000, 9)).isCloseTo(12, within(1e-9));
        assertThat(fit.warnings()).anyMatch(warning -> warning.startsWith("1,999,999,998 rows have no data"));
    }

    @ParameterizedTest
    @MethodSource("org.rankfit.tests.recovery.Examples#residualLosses")
    void aHugeRidgeKeepsTheShapeAndReportsRankZero(String loss) {
        Fit fit = Examples.plain(loss).rank(2).ridge(1e6).build().fit(Problem.table(TABLE));
        assertThat(fit.effectiveRank()).isZero();
        assertThat(fit.leftFactor()[0]).hasSize(2);
    }

    @Test
    void notConvergingNamesTheMend() {
        Problem problem = Problem.table(new double[][] {{1, 2, 4}, {2, 4.5, 8}, {3, 6, GAP}});
        Fit fit = Examples.exact().maxIterations(1).tolerance(1e-14).build().fit(problem);
        assertThat(fit.converged()).isFalse();
        assertThat(fit.iterations()).isOne();
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("--max-iterations"));
        assertThat(Examples.exact().tolerance(0).build().fit(problem).converged())
                .isTrue();
    }

    @Test
    void aRepeatedCellIsTwoMeasurements() {
        Problem problem =
                Problem.completion(2, 2, new int[] {0, 0, 0, 1}, new int[] {0, 0, 1, 0}, new double[] {1, 5, 3, 3});
        assertThat(Examples.exact().tolerance(0).build().fit(problem).predict(0, 0))
                .isCloseTo(3, within(1e-9));
    }

    @ParameterizedTest
    @MethodSource("org.rankfit.tests.recovery.Examples#residualLosses")
    void oneLargeColumnIsSignalAndNotNoise(String loss) {
        double[] sizes = {1234.5, 57.25, -3.5, 40, 7};
        double[][] table = new double[8][5];
        for (int row = 0; row < table.length; row++) {
            int factor = row + 1;
            Arrays.setAll(
                    table[row], col -> factor == col + 2 ? GAP : factor * sizes[col] + 0.01 * Math.sin(factor * col));
        }
        Fit fit = Examples.plain(loss).rank(1).build().fit(Problem.table(table));
        assertThat(fit.predict(1, 0)).isCloseTo(2469, within(5.0));
    }

    @Test
    void signsAreKept() {
        Fit fit = Examples.exact().build().fit(Problem.table(new double[][] {{1, -2, 3}, {-2, 4, GAP}}));
        assertThat(fit.predict(1, 2)).isCloseTo(-6, within(1e-9));
    }

    @Test
    void aSemidefiniteMatrixNeedsOnlyOneTriangle() {
        Problem problem = Problem.table(new double[][] {{1, 2, 3}, {GAP, 4, 6}, {GAP, GAP, GAP}})
                .asPositiveSemidefinite();
        assertThat(Examples.exact().build().fit(problem).predictRow(2))
                .containsExactly(new double[] {3, 6, 9}, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(doubles = {100, -1e30, Double.MAX_VALUE})
    void aGapBesideAnOutlierIsFilledFromTheRest(double outlier) {
        double[][] table = new double[8][8];
        Arrays.stream(table).forEach(row -> Arrays.fill(row, 1));
        table[1][2] = outlier;
        table[4][5] = GAP;
        Fit fit = Recovery.builder().rank(1).build().fit(Problem.table(table));
        assertThat(fit.predict(4, 5)).isCloseTo(1, within(1e-9));
        assertThat(fit.outliers()).singleElement().satisfies(found -> {
            assertThat(List.of(found.measurement(), found.row(), found.col())).containsExactly(10, 1, 2);
            assertThat(found.value()).isEqualTo(outlier);
            assertThat(found.expected()).isCloseTo(1, within(1e-9));
        });
    }
}
