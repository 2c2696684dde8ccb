package org.rankfit.tests.gauss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.rankfit.tests.gauss.Sample.assertClose;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.rankfit.Backend;
import org.rankfit.KernelLoss;
import org.rankfit.internal.gauss.GaussPlan;
import org.rankfit.internal.gauss.LogDensity;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.tests.gauss.Sample.Shape;

/** Each backend and both forms against the naive reference. */
class GaussPropertiesTest {

    private static final double TOLERANCE = 1e-10;

    /** Where all points are tied or far apart a derivative is zero, and its error counts against its natural size. */
    private static final double SLACK = 1e-2;

    @Provide
    Arbitrary<Sample> samples() {
        return Sample.any();
    }

    @Property(tries = 120, seed = "1")
    void lossMatchesTheReference(@ForAll("samples") Sample sample) {
        double[] points = sample.points();
        double h = sample.bandwidth();
        int m = points.length;
        NaiveLoss reference = new NaiveLoss(points, h, 0);
        double[] gradient = reference.gradient(1.0 / m);
        double[] product = reference.hessianProduct(sample.direction(), 1.0 / m);
        for (Backend backend : Sample.backends()) {
            for (KernelLoss form : List.of(KernelLoss.exact(h), KernelLoss.linear(h, TOLERANCE), KernelLoss.of(h))) {
                KernelLoss loss = form.withBackend(backend);
                double[] out = new double[m];
                double value = loss.evaluate(points, out);
                assertThat(value).isCloseTo(reference.mean(), within(TOLERANCE * (reference.mean() + SLACK)));
                assertThat(loss.evaluate(points)).isEqualTo(value);
                assertClose("gradient", out, gradient, TOLERANCE, TOLERANCE * SLACK / m / h);
                loss.hessianProduct(points, sample.direction(), out);
                assertClose("product", out, product, TOLERANCE, TOLERANCE / m / h / h);
            }
        }
    }

    @Property(tries = 80, seed = "2")
    void transformsMatchTheReferenceAtEachPoint(@ForAll("samples") Sample sample) {
        double[] points = sample.points();
        double[] charges = sample.direction();
        double[] ones = new double[points.length];
        Arrays.fill(ones, 1);
        for (Backend backend : Sample.backends()) {
            Machine machine = Machine.serial(backend.kernels());
            for (GaussPlan plan : List.of(GaussPlan.exact(), GaussPlan.linear(TOLERANCE))) {
                double[][] out = new double[3][points.length];
                plan.setPoints(machine, points, sample.bandwidth());
                plan.transform(machine, charges, out[0], out[1], out[2]);
                for (int i = 0; i < points.length; i += 1 + i / 16) {
                    double mass = NaiveLoss.transform(points, sample.bandwidth(), ones, i)[0];
                    assertThat(new double[] {out[0][i], out[1][i], out[2][i]})
                            .containsExactly(
                                    NaiveLoss.transform(points, sample.bandwidth(), charges, i),
                                    within(TOLERANCE * mass));
                }
            }
        }
    }

    @Property(tries = 50, seed = "3")
    void logDensityMeetsEachTolerance(@ForAll("samples") Sample sample) {
        double[] points = sample.points();
        double h = sample.bandwidth();
        NaiveLoss reference = new NaiveLoss(points, h, 5);
        double[] gradient = reference.gradient(1);
        double[] curvature = reference.curvature();
        double[] product = reference.hessianProduct(sample.direction(), 1);
        for (double tolerance : new double[] {1e-12, 1e-8, 1e-5, 1e-2}) {
            LogDensity density =
                    LogDensity.fastest(Machine.serial(Backend.auto().kernels()), 1, 5, tolerance);
            density.evaluate(new double[500], new double[500]);
            density.setBandwidth(h);
            double[] out = new double[points.length];
            assertThat(density.evaluate(points, out))
                    .isCloseTo(reference.value(), within(-tolerance * reference.value()));
            assertClose("gradient", out, gradient, tolerance, tolerance * SLACK / h);
            density.curvature(out);
            assertClose("curvature", out, curvature, tolerance, tolerance / h / h);
            density.hessianProduct(sample.direction(), out);
            assertClose("product", out, product, tolerance, tolerance / h / h);
        }
    }

    @Property(tries = 40, seed = "4")
    void looseTransformIsItsOwnAdjoint(@ForAll("samples") Sample sample) {
        Machine machine = Machine.serial(Backend.auto().kernels());
        GaussPlan plan = GaussPlan.linear(0.1);
        plan.setPoints(machine, sample.points(), sample.bandwidth());
        double[] u = sample.direction();
        double[] v = Arrays.stream(u).map(entry -> Math.cos(100 * entry)).toArray();
        double[] ofU = new double[u.length];
        double[] ofV = new double[u.length];
        plan.transform(machine, u, ofU, null, null);
        plan.transform(machine, v, ofV, null, null);
        assertThat(machine.dot(v, ofU)).isCloseTo(machine.dot(u, ofV), within(1e-14 * u.length * u.length));
    }

    /** More points than the exact form's cache holds, with no slack. */
    @Example
    void bothFormsMatchUnderCauchyTails() {
        double[] points = Sample.of(Shape.CAUCHY, 4700).points();
        NaiveLoss reference = new NaiveLoss(points, 0.1, 0);
        double[] gradient = reference.gradient(1.0 / points.length);
        for (KernelLoss loss : List.of(KernelLoss.exact(0.1), KernelLoss.linear(0.1, TOLERANCE))) {
            double[] out = new double[points.length];
            assertThat(loss.evaluate(points, out)).isCloseTo(reference.mean(), within(TOLERANCE * reference.mean()));
            assertClose("gradient", out, gradient, TOLERANCE, 0);
        }
    }

    /** Enough boxes for several segments, and enough copies of each point for several parts. */
    @Example
    void workCutForThreadsMatchesTheExactForm() {
        Machine machine = Machine.serial(Backend.auto().kernels());
        double[] points = new SplittableRandom(5).doubles(12_000, 0, 500).toArray();
        double[] expected = new double[points.length];
        double[] actual = new double[points.length];
        LogDensity exact = LogDensity.exact(machine, 1, 0);
        LogDensity linear = LogDensity.linear(machine, 1, 0, TOLERANCE);
        exact.setPoints(points);
        linear.setPoints(points);
        exact.curvature(expected);
        linear.curvature(actual);
        assertClose("curvature", actual, expected, TOLERANCE, 0);

        // Copies multiply each S, which leaves its logarithm's gradient as it is.
        int copies = 50;
        double value = copies * (exact.evaluate(points, expected) - points.length * Math.log(copies));
        double[] gradient = new double[copies * points.length];
        assertThat(linear.evaluate(repeat(points, copies), gradient)).isCloseTo(value, within(-TOLERANCE * value));
        assertClose("gradient", gradient, repeat(expected, copies), TOLERANCE, 0);
    }

    /** One point beside a million tied ones, for which the gradient has a closed form. */
    @Example
    void lonePointKeepsItsDigitsBesideAHugeCluster() {
        int n = 1_000_000;
        double[] points = new double[n + 1];
        double[] gradient = new double[n + 1];
        for (double tolerance : new double[] {1e-10, 1e-5}) {
            KernelLoss loss = KernelLoss.linear(1, tolerance);
            for (double d = 2.5; d < 7; d += 0.2137) {
                points[n] = d;
                loss.evaluate(points, gradient);
                double k = Math.exp(-d * d);
                double expected = 2 * d * k * n * (1 / (1 + n * k) + 1 / (n + k));
                assertThat(gradient[n] * (n + 1))
                        .as("at %s", d)
                        .isCloseTo(expected, within(tolerance * (1 + expected)));
            }
        }
    }

    private static double[] repeat(double[] entries, int copies) {
        double[] repeated = new double[copies * entries.length];
        Arrays.setAll(repeated, i -> entries[i % entries.length]);
        return repeated;
    }
}
