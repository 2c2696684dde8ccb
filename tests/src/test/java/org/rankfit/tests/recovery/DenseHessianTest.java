package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Fit;
import org.rankfit.Inspection;
import org.rankfit.Problem;
import org.rankfit.Start;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;

/** Checks an inspection against finite differences of a weighted squared loss that is written out here. */
class DenseHessianTest {

    private static final int SIDE = 5;
    private static final int RANK = 2;
    private static final double STEP = 1e-2;

    private final Random random = new Random(3);
    private final double[][] table = Stream.generate(
                    () -> random.doubles(SIDE, -300, 900).toArray())
            .limit(SIDE)
            .toArray(double[][]::new);
    private final double[] weights = random.doubles(SIDE * SIDE, 10, 30).toArray();

    /** The flat directions are k² without a ridge, and otherwise the k(k − 1)/2 rotations. */
    @ParameterizedTest
    @CsvSource({"false, 0, 1000, 4", "false, 400, 1000, 1", "true, 0, 1000, 1", "false, 400, 1, 0", "true, 400, 1, 0"})
    void theEigenvalueIsTheLowestThatIsNotFlat(boolean semidefinite, double ridge, int iterations, int flat) {
        Problem weighted = Problem.table(table).withWeights(weights);
        Problem problem = semidefinite ? weighted.asPositiveSemidefinite() : weighted;
        Fit fit = Examples.exact()
                .rank(RANK)
                .ridge(ridge)
                .start(Start.random())
                .tolerance(1e-12)
                .maxIterations(iterations)
                .build()
                .fit(problem);
        double[] point = (semidefinite
                        ? Arrays.stream(fit.leftFactor())
                        : Stream.concat(Arrays.stream(fit.leftFactor()), Arrays.stream(fit.rightFactor())))
                .flatMapToDouble(Arrays::stream)
                .toArray();
        int size = point.length;
        Factor hessian = Factor.zeros(size, size);
        double gradientNorm = 0;
        for (int i = 0; i < size; i++) {
            gradientNorm = Math.hypot(gradientNorm, slope(point, i, ridge));
            for (int j = 0; j < size; j++) {
                hessian.set(
                        i,
                        j,
                        (slope(moved(point, j, STEP), i, ridge) - slope(moved(point, j, -STEP), i, ridge))
                                / (2 * STEP));
            }
        }
        double[] eigenvalues = Eigen.of(hessian).values();
        Inspection inspection = Inspection.of(fit, problem);
        assertThat(inspection.smallestEigenvalue()).isCloseTo(eigenvalues[size - 1 - flat], withinPercentage(0.01));
        assertThat(inspection.gradientNorm()).isCloseTo(gradientNorm, within(1.0));
        assertThat(Arrays.stream(eigenvalues, size - flat, size)).allMatch(value -> Math.abs(value) < 0.1);
    }

    private double slope(double[] point, int index, double ridge) {
        return (objective(moved(point, index, STEP), ridge) - objective(moved(point, index, -STEP), ridge))
                / (2 * STEP);
    }

    private static double[] moved(double[] point, int index, double step) {
        double[] moved = point.clone();
        moved[index] += step;
        return moved;
    }

    /** The right factor is the point's last rows, which for a semidefinite matrix are also its first. */
    private double objective(double[] point, double ridge) {
        int right = point.length - SIDE * RANK;
        double sum = ridge * Arrays.stream(point).map(entry -> entry * entry).sum();
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            double residual = table[cell / SIDE][cell % SIDE];
            for (int c = 0; c < RANK; c++) {
                residual -= point[cell / SIDE * RANK + c] * point[right + cell % SIDE * RANK + c];
            }
            sum += weights[cell] * residual * residual;
        }
        return sum / 2;
    }
}
