package org.rankfit.tests.gauss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.rankfit.tests.gauss.Sample.assertClose;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Backend;
import org.rankfit.internal.gauss.Bins;
import org.rankfit.internal.gauss.LogDensity;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.loss.BinnedAdaptiveTerm;
import org.rankfit.internal.loss.CauchyLoss;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.loss.PinnedOffset;
import org.rankfit.internal.loss.WarpedKernelTerm;
import org.rankfit.tests.gauss.Sample.Shape;

/** The adaptive loss on bins, against the same loss taken residual by residual. */
class AdaptiveTermTest {

    private static final double TOLERANCE = 1e-4;
    private static final double KNEE = 3;
    private static final double FLOOR = 5;
    private static final double BANDWIDTH = 1.5;
    private static final int SIZE = 200_000;

    private final Machine machine = Machine.serial(Backend.auto().kernels());

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "CAUCHY", "TIES", "LONE_BESIDE_CLUSTER"})
    void matchesTheDirectTerm(Shape shape) {
        double[] residuals = new Sample(shape, SIZE, BANDWIDTH, 0.2, 1, 1).points();
        assertThat(new Bins(machine, KNEE, 10, BANDWIDTH, TOLERANCE).collect(residuals))
                .isTrue();
        LossTerm binned = binned(machine, TOLERANCE);
        LossTerm direct = direct(machine, 1e-11);
        double[] actual = new double[SIZE];
        double[] expected = new double[SIZE];
        assertThat(binned.evaluate(residuals, actual))
                .isCloseTo(direct.evaluate(residuals, expected), within(1e-8 * SIZE));
        assertClose("slopes", actual, expected, TOLERANCE, 0);
        // A cubic's second derivative is good to the square of its width.
        binned.curvature(residuals, actual);
        direct.curvature(residuals, expected);
        assertClose("curvature", actual, expected, 3e-3, 0);
        binned.weights(residuals, actual);
        direct.weights(residuals, expected);
        assertClose("weights", actual, expected, 1e-2, 0);
        assertThat(Arrays.stream(actual).min().orElseThrow()).isPositive();
    }

    /** However loose the bins, the slopes are those of the value. */
    @ParameterizedTest
    @ValueSource(doubles = {TOLERANCE, 5e-3})
    void derivativesMatchFiniteDifferences(double tolerance) {
        Sample sample = Sample.of(Shape.CAUCHY, SIZE);
        double[] direction = sample.direction();
        double step = 1e-4;
        double[][] slopes = new double[3][SIZE];
        double[] product = new double[SIZE];
        LossTerm term = binned(machine, tolerance);
        double rise = term.evaluate(sample.moved(step), slopes[0]) - term.evaluate(sample.moved(-step), slopes[1]);
        double[] residuals = sample.points();
        term.evaluate(residuals, slopes[2]);
        assertThat(rise / (2 * step)).isCloseTo(machine.dot(slopes[2], direction), withinPercentage(1e-4));
        term.hessianProduct(residuals, direction, product);
        Arrays.setAll(slopes[0], i -> (slopes[0][i] - slopes[1][i]) / (2 * step));
        assertClose("product", product, slopes[0], 3 * Math.sqrt(tolerance), 0);
    }

    @Test
    void threadsChangeNoBit() {
        double[] residuals = Sample.of(Shape.CAUCHY, 600_001).points();
        double[][] slopes = new double[2][residuals.length];
        try (Workers workers = new Workers(3)) {
            assertThat(binned(new Machine(machine.kernels(), workers), TOLERANCE)
                            .evaluate(residuals, slopes[0]))
                    .isEqualTo(binned(machine, TOLERANCE).evaluate(residuals, slopes[1]));
        }
        assertThat(Arrays.equals(slopes[0], slopes[1])).isTrue();
    }

    @Test
    void residualsBeyondTheBinsGoToTheDirectTerm() {
        double[] residuals = Sample.of(Shape.GAUSSIAN, SIZE).points();
        double[] slopes = new double[SIZE];
        residuals[7] = -1e100;
        assertThat(binned(machine, TOLERANCE).evaluate(residuals, slopes))
                .isEqualTo(direct(machine, TOLERANCE).evaluate(residuals, slopes));
    }

    @Test
    void cauchyLossKeepsItsDigitsAtEverySize() {
        for (double unit : new double[] {1e-12, 1, 1e10, 1e70}) {
            double[] residuals = new Sample(Shape.CAUCHY, 1003, 1, 0, unit, 2).points();
            double expected =
                    Arrays.stream(residuals).map(r -> 2 * Math.log1p(r * r / 4)).sum();
            assertThat(new CauchyLoss(machine, 2).evaluate(residuals, new double[residuals.length]))
                    .isCloseTo(expected, within(1e-14 * expected));
        }
    }

    private static LossTerm binned(Machine machine, double tolerance) {
        return new BinnedAdaptiveTerm(machine, direct(machine, TOLERANCE), KNEE, BANDWIDTH, FLOOR, tolerance);
    }

    private static PinnedOffset direct(Machine machine, double tolerance) {
        WarpedKernelTerm warped =
                new WarpedKernelTerm(machine, LogDensity.linear(machine, BANDWIDTH, FLOOR, tolerance));
        warped.setKnee(KNEE);
        return new PinnedOffset(machine, warped, 1);
    }
}
