package org.rankfit.tests.objective;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankfit.Backend;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.CombinedLoss;
import org.rankfit.internal.loss.ExponentialLoss;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.loss.PinnedOffset;
import org.rankfit.internal.model.FunctionProblem;
import org.rankfit.spi.LossFunction;
import org.rankfit.spi.MatrixFunction;

class LossTermTest {

    private final Random random = new Random(1);
    private final double[] residuals = Arrays.stream(Derivatives.gaussians(Parts.MEASUREMENTS, random))
            .map(x -> x * x * x)
            .toArray();

    static Stream<Named<LossTerm>> losses() {
        return Parts.machines().flatMap(Parts::losses);
    }

    static Stream<Named<LossTerm>> separableLosses() {
        return losses().filter(loss ->
                !(loss.getPayload() instanceof PinnedOffset || loss.getPayload() instanceof CombinedLoss));
    }

    @ParameterizedTest
    @MethodSource("losses")
    void slopesMatchDifferences(LossTerm loss) {
        Derivatives.checkGradient(loss::evaluate, residuals);
    }

    @ParameterizedTest
    @MethodSource("losses")
    void hessianProductMatchesDifferences(LossTerm loss) {
        double[] direction = Derivatives.gaussians(residuals.length, random);
        double[] product = new double[residuals.length];
        loss.evaluate(residuals, new double[residuals.length]);
        loss.hessianProduct(residuals, direction, product);
        Derivatives.checkHessianProduct(loss::evaluate, residuals, direction, product);
    }

    @ParameterizedTest
    @MethodSource("separableLosses")
    void curvatureMatchesDifferences(LossTerm loss) {
        double[] ones = DoubleStream.generate(() -> 1).limit(residuals.length).toArray();
        double[] curvature = new double[residuals.length];
        loss.evaluate(residuals, new double[residuals.length]);
        loss.curvature(residuals, curvature);
        Derivatives.checkHessianProduct(loss::evaluate, residuals, ones, curvature);
    }

    /** The exponential loss couples its residuals, so each entry of the diagonal needs a difference of its own. */
    @Test
    void aCoupledCurvatureIsTheHessiansDiagonal() {
        Machine machine = Machine.serial(Backend.auto().kernels());
        LossTerm loss =
                new CombinedLoss(machine, 0.02, 0.8, new ExponentialLoss(machine, residuals.length, 0.8, 1e-13));
        double[] curvature = new double[residuals.length];
        loss.evaluate(residuals, new double[residuals.length]);
        loss.curvature(residuals, curvature);
        Derivatives.checkDiagonal(loss::evaluate, residuals, curvature);
    }

    @Test
    void aFunctionOfTheMatrixHasItsDerivativesAsALoss() {
        MatrixFunction function = (matrix, gradient) -> {
            double total = Arrays.stream(matrix).map(Math::exp).sum();
            Arrays.setAll(gradient, i -> Math.exp(matrix[i]) / total + (matrix[i] - i % 3) / 10);
            return Math.log(total)
                    + IntStream.range(0, matrix.length)
                            .mapToDouble(i -> Math.pow(matrix[i] - i % 3, 2) / 20)
                            .sum();
        };
        LossFunction loss = new FunctionProblem(function, residuals.length);
        double[] direction = Derivatives.gaussians(residuals.length, random);
        double[] product = new double[residuals.length];
        loss.hessianProduct(residuals, direction, product);
        Derivatives.checkGradient(loss::evaluate, residuals);
        Derivatives.checkHessianProduct(loss::evaluate, residuals, direction, product);
    }

    @ParameterizedTest
    @MethodSource("losses")
    void weightsArePositive(LossTerm loss) {
        double[] weights = new double[residuals.length];
        loss.evaluate(residuals, weights);
        loss.weights(residuals, weights);
        assertThat(Arrays.stream(weights).min().orElseThrow()).isPositive();
    }
}
