package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Inspection;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;

/** "Converged" and the verdicts hold however badly a problem is scaled. */
class ScaleTest {

    private static final double NOISE = 0.01;

    /** Least squares leaves about the noise, and every false end leaves tens of times as much. */
    private static final double FITTED = 1.5 * NOISE;

    @ParameterizedTest
    @CsvSource({"auto, 3", "auto, 4", "lbfgs, 3", "gauss-newton, 3", "trust-region, 4"})
    void fitsAPolynomialInTheCalendarYear(String solver, int terms) {
        Problem problem = polynomial(terms);
        Fit fit = exact(1, solver).build().fit(problem);
        assertThat(fit.trainRmse()).isLessThan(FITTED);
        assertThat(fit.converged()).isTrue();
        assertThat(Inspection.of(fit, problem).verdict()).isEqualTo("global-minimum");
    }

    @Test
    void aToleranceOnTheGradientIsNoExcuse() {
        Fit fit = exact(1, "auto").tolerance(1e-7).build().fit(polynomial(3));
        assertThat(fit.trainRmse()).isLessThan(FITTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gradient", "perturbed-gradient", "svp"})
    void aSolverThatCannotFitItSaysSo(String solver) {
        Problem problem = polynomial(3);
        Fit fit = exact(1, solver).maxIterations(1000).build().fit(problem);
        assertThat(fit.trainRmse()).isGreaterThan(FITTED);
        assertThat(fit.converged()).isFalse();
        assertThat(Inspection.of(fit, problem).verdict()).isEqualTo("not-stationary");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fitsAMatrixWhoseRowsAndColumnsHaveUnitsOfTheirOwn(boolean semidefinite) {
        Random random = new Random(2);
        int n = 8;
        double[][] left = normal(n, 2, random);
        double[][] right = semidefinite ? left : normal(n, 2, random);
        double[][] matrices = normal(200, n * n, random);
        double[] values = new double[matrices.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = NOISE * random.nextGaussian();
            for (int cell = 0; cell < n * n; cell++) {
                int row = cell / n;
                int col = cell % n;
                values[i] += matrices[i][cell] * (left[row][0] * right[col][0] + left[row][1] * right[col][1]);
                matrices[i][cell] *= Math.pow(5, row + col);
            }
        }
        Problem problem = Problem.sensing(n, n, matrices, values);
        Fit fit = exact(2, "auto").build().fit(semidefinite ? problem.asPositiveSemidefinite() : problem);
        assertThat(fit.trainRmse()).isLessThan(FITTED);
        assertThat(fit.converged()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"svp, 1e4", "svp, 1e6", "svp, 1e8", "nuclear, 1e8", "svt, 1e8"})
    void aHighCommonLevelDoesNotPassForConvergence(String solver, double level) {
        Random random = new Random(3);
        double[][] left = normal(40, 2, random);
        double[][] right = normal(30, 2, random);
        double[][] table = new double[left.length][right.length];
        for (int i = 0; i < table.length; i++) {
            double[] row = left[i];
            Arrays.setAll(
                    table[i],
                    j -> random.nextDouble() < 0.4 ? Double.NaN : level + row[0] * right[j][0] + row[1] * right[j][1]);
        }
        Fit fit = exact(3, solver).maxIterations(600).build().fit(Problem.table(table));
        assertThat(fit.converged()).as("at RMSE %s", fit.trainRmse()).isEqualTo(fit.trainRmse() < FITTED);
    }

    /** The last cell is measured a billion times more weakly, and needs a component of its own. */
    @Test
    void aWeaklyMeasuredComponentIsNotCertifiedAway() {
        double[][] matrices = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1e-9}};
        Problem problem = Problem.sensing(2, 2, matrices, new double[] {1, 0, 0, 0.5});
        double[][] factor = {{1}, {0}};
        assertThat(Inspection.ofFactors(
                                factor, factor, problem, exact(1, "auto").build())
                        .verdict())
                .isEqualTo("local-minimum");
    }

    private static Recovery.Builder exact(int rank, String solver) {
        return Recovery.builder()
                .rank(rank)
                .plain(true)
                .loss(Loss.squared())
                .ridge(0)
                .solver(Solver.named(solver));
    }

    private static Problem polynomial(int terms) {
        Random random = new Random(1);
        double[][] design = new double[45][terms];
        double[] values = new double[design.length];
        for (int i = 0; i < values.length; i++) {
            double year = 1980 + i;
            Arrays.setAll(design[i], power -> Math.pow(year, power));
            values[i] = 5 + i - 0.02 * i * i + (terms > 3 ? 1e-3 * i * i * i : 0) + NOISE * random.nextGaussian();
        }
        return Problem.sensing(terms, 1, design, values);
    }

    private static double[][] normal(int rows, int cols, Random random) {
        double[][] values = new double[rows][cols];
        Arrays.stream(values).forEach(row -> Arrays.setAll(row, j -> random.nextGaussian()));
        return values;
    }
}
