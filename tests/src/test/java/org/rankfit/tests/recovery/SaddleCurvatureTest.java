package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.rankfit.Inspection;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;

/** Equation 8 of Zhu, Li, Tang and Wakin, on a whole table, where α is 1, whose singular values are 9 and 4. */
class SaddleCurvatureTest {

    private static final Problem TABLE = Problem.table(new double[][] {{9, 0, 0}, {0, 4, 0}, {0, 0, 0}});

    @Test
    void atTheTrueRank() {
        double promised = figure(new double[][] {{3, 0}, {0, 2}, {0, 0}}, "saddleCurvature");
        assertThat(promised).isCloseTo(-0.08 * 4, within(1e-9));
        assertThat(at(new double[][] {{3, 0}, {0, 0}, {0, 0}}).smallestEigenvalue())
                .isLessThan(promised);
    }

    @Test
    void aboveTheTrueRank() {
        double promised = figure(new double[][] {{3, 0, 0}, {0, 2, 0}, {0, 0, 0}}, "saddleCurvature");
        assertThat(promised).isCloseTo(-0.05 * 2 * 4, within(1e-9));
        assertThat(at(new double[][] {{3, 0, 0}, {0, 0, 0}, {0, 0, 0}}).smallestEigenvalue())
                .isLessThan(promised);
    }

    @Test
    void atZero() {
        double promised = figure(new double[][] {{3, 0}, {0, 2}, {0, 0}}, "originCurvature");
        assertThat(promised).isCloseTo(-0.1 * 4, within(1e-9));
        assertThat(at(new double[3][2]).smallestEigenvalue()).isLessThan(promised);
    }

    private static double figure(double[][] factor, String name) {
        return at(factor).figures().getOrDefault(name, Double.NaN);
    }

    private static Inspection at(double[][] factor) {
        Recovery recovery =
                Recovery.builder().loss(Loss.squared()).balance(1.0 / 16).build();
        return Inspection.ofFactors(factor, factor, TABLE, recovery);
    }
}
