package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankfit.Backend;
import org.rankfit.Fit;
import org.rankfit.KernelLoss;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** Whole fits give the same matrix on every backend. */
class FitsAgreeTest {

    private static final int RANK = 2;

    static Stream<Arguments> fits() {
        return Loss.names().stream()
                .filter(loss -> !loss.equals("auto"))
                .flatMap(loss -> Stream.of(Arguments.of(loss, false), Arguments.of(loss, true)));
    }

    /** They may differ by 1e-3, or by a tenth of their own error if that is more. */
    @ParameterizedTest(name = "{0}, sensing: {1}")
    @MethodSource("fits")
    void fittedMatricesAgree(String loss, boolean sensing) {
        Simulation truth = sensing
                ? Simulation.sensing(17, 16, RANK, false, 5, Noise.LAPLACE, 0.05, 1)
                : Simulation.completion(40, 30, RANK, 6, Noise.LAPLACE, 0.05, 2);
        DoubleUnaryOperator observe = observation(loss);
        double[] values = Arrays.stream(truth.values()).map(observe).toArray();
        Problem problem = sensing
                ? Problem.sensing(17, 16, truth.matrices(), values)
                : Problem.completion(40, 30, truth.rowIndex(), truth.colIndex(), values);
        Recovery.Builder recovery =
                Recovery.builder().plain(true).rank(RANK).loss(Loss.named(loss)).threads(1);
        Fit reference = recovery.backend(Backend.scalar()).build().fit(problem);
        // Votes and counts lose the truth's scale, so their fits get the strict bound.
        double ownError = Arrays.equals(values, truth.values())
                ? truth.relativeError(reference.leftFactor(), reference.rightFactor())
                : 0;
        assertThat(ownError).isLessThan(0.3);
        for (Backend backend : Backend.all()) {
            if (backend.isUsable() && !backend.name().equals("scalar")) {
                Fit fit = recovery.backend(backend).build().fit(problem);
                assertThat(fit.backend()).isEqualTo(backend.name());
                assertThat(distance(fit, reference)).as(backend.name()).isLessThan(Math.max(1e-3, ownError / 10));
            }
        }
    }

    /** Large enough for the operator and the pair sums to be cut into parts. */
    @Test
    void nativeBitsDoNotDependOnTheThreads() {
        Simulation truth = Simulation.sensing(32, 30, RANK, false, 5, Noise.STUDENT, 0.05, 3);
        Backend backend = Backend.named("native");
        Recovery.Builder recovery =
                Recovery.builder().plain(true).rank(RANK).loss(Loss.adaptive()).backend(backend);
        assertThat(recovery.threads(3).build().fit(truth.problem()).leftFactor())
                .isDeepEqualTo(recovery.threads(1).build().fit(truth.problem()).leftFactor());

        double[] residuals = new SplittableRandom(4).doubles(1500).toArray();
        double[][] gradients = new double[2][residuals.length];
        KernelLoss loss = KernelLoss.exact(0.1).withBackend(backend);
        assertThat(loss.withThreads(3).evaluate(residuals, gradients[0]))
                .isEqualTo(loss.evaluate(residuals, gradients[1]));
        assertThat(gradients[0]).isEqualTo(gradients[1]);
    }

    private static DoubleUnaryOperator observation(String loss) {
        SplittableRandom random = new SplittableRandom(5);
        return switch (loss) {
            case "logistic", "probit" -> value -> value + random.nextGaussian() > 0 ? 1 : 0;
            case "poisson" -> value -> Math.floor(3 * (1 + Math.tanh(value / 4)) + random.nextDouble());
            default -> value -> value;
        };
    }

    /** Returns ‖U Vᵀ − U₀ V₀ᵀ‖ / ‖U₀ V₀ᵀ‖. */
    private static double distance(Fit fit, Fit reference) {
        double[] found = matrix(fit);
        double[] expected = matrix(reference);
        double difference = 0;
        double size = 0;
        for (int i = 0; i < found.length; i++) {
            difference += (found[i] - expected[i]) * (found[i] - expected[i]);
            size += expected[i] * expected[i];
        }
        return Math.sqrt(difference / size);
    }

    private static double[] matrix(Fit fit) {
        double[][] right = fit.rightFactor();
        return Arrays.stream(fit.leftFactor())
                .flatMapToDouble(u -> Arrays.stream(right)
                        .mapToDouble(v -> IntStream.range(0, u.length)
                                .mapToDouble(c -> u[c] * v[c])
                                .sum()))
                .toArray();
    }
}
