package org.rankfit.tests.gauss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.rankfit.tests.gauss.Sample.assertClose;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankfit.KernelLoss;
import org.rankfit.tests.gauss.Sample.Shape;

class KernelLossTest {

    private static List<KernelLoss> forms(double bandwidth) {
        return Sample.backends().stream()
                .flatMap(backend -> List.of(KernelLoss.exact(bandwidth), KernelLoss.linear(bandwidth, 1e-12)).stream()
                        .map(form -> form.withBackend(backend)))
                .toList();
    }

    /** Copies leave the loss as it is and share the derivatives out, and enough of them reach the linear-time sums. */
    private static double[] repeat(double[] entries, int copies, double factor) {
        return IntStream.range(0, entries.length * copies)
                .mapToDouble(i -> entries[i % entries.length] * factor)
                .toArray();
    }

    @Test
    void matchesValuesFromFortyDigitArithmetic() {
        double[] residuals = {-1.25, 0, 0.5, 0.75, 4};
        double[] direction = {1, -2, 0.5, 0, 3};
        double[] gradient = {
            -0.108263273631021, -0.258525004717705, 0.074823577607199, 0.2919644884077271, 2.12333799619182e-7
        };
        double[] product = {
            -0.9011355923157233, 0.5806514826388995, 0.5466310107134946, -0.22614071293538626, -6.188101284586244e-6
        };
        for (KernelLoss loss : forms(0.8)) {
            for (int copies : new int[] {1, 20}) {
                double[] out = new double[5 * copies];
                assertThat(loss.evaluate(repeat(residuals, copies, 1), out)).isCloseTo(1.07594769912695, within(1e-13));
                assertThat(out).containsExactly(repeat(gradient, copies, 1.0 / copies), within(1e-13));
                loss.hessianProduct(repeat(residuals, copies, 1), repeat(direction, copies, 1), out);
                assertThat(out).containsExactly(repeat(product, copies, 1.0 / copies), within(1e-12));
            }
        }
    }

    @Test
    void hugeRangeNeedsNoHugeGrid() {
        for (KernelLoss loss : forms(1)) {
            for (int copies : new int[] {1, 50}) {
                assertThat(loss.evaluate(repeat(new double[] {0, 0.5, 1e9}, copies, 1)))
                        .isCloseTo(0.7146526754, within(1e-10));
            }
        }
    }

    @Test
    void survivesDistancesThatOverflow() {
        double[] residuals =
                repeat(new double[] {-Double.MAX_VALUE, -1e300, 0, 1e-300, 1e300, 1e305, Double.MAX_VALUE}, 9, 1);
        for (double bandwidth : new double[] {1e-300, 1, 1e300}) {
            NaiveLoss reference = new NaiveLoss(residuals, bandwidth, 0);
            for (KernelLoss loss : forms(bandwidth)) {
                double[] gradient = new double[residuals.length];
                assertThat(loss.evaluate(residuals, gradient)).isCloseTo(reference.mean(), within(1e-12));
                assertClose("gradient", gradient, reference.gradient(1.0 / residuals.length), 1e-10, 1e-14 / bandwidth);
            }
        }
    }

    @Test
    void derivativesMatchFiniteDifferences() {
        Sample sample = Sample.of(Shape.CAUCHY, 201);
        double[] points = sample.points();
        double[] direction = sample.direction();
        double step = 1e-5;
        for (KernelLoss loss : forms(0.5)) {
            assertThat(slopeError(loss, sample, step)).isLessThan(1e-7);
            double[] ahead = new double[points.length];
            double[] behind = new double[points.length];
            double[] product = new double[points.length];
            loss.evaluate(Sample.moved(points, direction, step), ahead);
            loss.evaluate(Sample.moved(points, direction, -step), behind);
            loss.hessianProduct(points, direction, product);
            Arrays.setAll(ahead, i -> (ahead[i] - behind[i]) / (2 * step));
            assertClose("product", product, ahead, 1e-7, 0);
        }
    }

    /** The points are kept off the edges of boxes, where the value jumps by its error. */
    @Test
    void looseGradientIsThatOfTheValueSeen() {
        Sample sample = Sample.of(Shape.LONE_BESIDE_CLUSTER, 1 << 17);
        double[] points = Arrays.stream(sample.points())
                .map(point -> Math.rint(4 * point) / 4 + 0.05)
                .toArray();
        double[] direction = new double[points.length];
        Arrays.fill(direction, 0, 8, 1);
        KernelLoss loose = KernelLoss.linear(0.5, 0.1);
        double[] gradient = new double[points.length];
        double[] truth = new double[points.length];
        loose.evaluate(points, gradient);
        KernelLoss.of(0.5).evaluate(points, truth);
        double step = 1e-4;
        double difference = (loose.evaluate(Sample.moved(points, direction, step))
                        - loose.evaluate(Sample.moved(points, direction, -step)))
                / (2 * step);
        assertThat(Math.abs(difference - dot(gradient, direction)))
                .isLessThan(0.01 * Math.abs(difference - dot(truth, direction)));
    }

    @Test
    void threadsChangeNoBitAndDoNotOutliveACall() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        assertSameBits(KernelLoss.exact(0.5), Sample.of(Shape.CAUCHY, 1700));
        assertSameBits(KernelLoss.linear(0.5, 1e-10), Sample.of(Shape.GAUSSIAN, 150_001));
        assertSameBits(KernelLoss.linear(2, 1e-5), Sample.of(Shape.CAUCHY, 300_001));
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("rankfit"))
                .isSubsetOf(before);
    }

    @Test
    void warmEvaluationAllocatesNothingAndKeepsItsBits() {
        assertWarmsUp(KernelLoss.exact(0.5), Sample.of(Shape.CAUCHY, 601));
        assertWarmsUp(KernelLoss.linear(0.5, 1e-10), Sample.of(Shape.CAUCHY, 70_001));
    }

    @Test
    void badResidualsAreNamedAndDamageNothing() {
        for (KernelLoss loss : forms(1)) {
            double[] residuals = Sample.of(Shape.GAUSSIAN, 100).points();
            double good = loss.evaluate(residuals);
            for (double bad : new double[] {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY}) {
                double[] spoilt = residuals.clone();
                Arrays.fill(spoilt, 37, 100, bad);
                double[] out = new double[100];
                assertRefused(() -> loss.evaluate(spoilt, out), "residuals[37] is " + bad);
                assertRefused(() -> loss.hessianProduct(spoilt, residuals, out), "residuals[37] is " + bad);
                assertRefused(() -> loss.hessianProduct(residuals, spoilt, out), "direction[37] is " + bad);
                assertThat(out).containsOnly(0);
            }
            assertThat(loss.evaluate(residuals)).isEqualTo(good);
        }
    }

    @Test
    void badArgumentsAreRefused() {
        KernelLoss loss = KernelLoss.of(1);
        double[] two = {1, 2};
        double[] other = {3, 4};
        assertRefused(() -> loss.evaluate(new double[0]), "no residuals");
        assertRefused(() -> loss.evaluate(two, new double[3]), "gradient has length 3, but residuals has length 2");
        assertRefused(() -> loss.evaluate(two, two), "same array as residuals");
        assertRefused(() -> loss.hessianProduct(two, new double[3], other), "direction has length 3");
        assertRefused(() -> loss.hessianProduct(two, other, other), "same array as direction");
        assertRefused(() -> loss.withThreads(0), "at least 1");
        for (double bad : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY, Double.MIN_VALUE}) {
            assertRefused(() -> KernelLoss.of(bad), "bandwidth");
            assertRefused(() -> KernelLoss.exact(bad), "bandwidth");
            assertRefused(() -> KernelLoss.linear(1, bad), "tolerance");
        }
    }

    private static void assertRefused(Runnable call, String message) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
    }

    private static void assertSameBits(KernelLoss loss, Sample sample) {
        double[] points = sample.points();
        double[][] expected = new double[2][points.length];
        double value = loss.evaluate(points, expected[0]);
        loss.hessianProduct(points, sample.direction(), expected[1]);
        for (int threads : new int[] {2, 7}) {
            KernelLoss threaded = loss.withThreads(threads);
            double[][] actual = new double[2][points.length];
            assertThat(threaded.evaluate(points, actual[0])).isEqualTo(value);
            threaded.hessianProduct(points, sample.direction(), actual[1]);
            assertThat(Arrays.deepEquals(actual, expected)).isTrue();
        }
    }

    /** Vectors are objects until the compiler is done, so this calls until nothing is allocated, within a bound. */
    private static void assertWarmsUp(KernelLoss loss, Sample sample) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        double[] points = sample.points();
        double[] first = new double[points.length];
        double[] gradient = new double[points.length];
        loss.evaluate(points, first);
        long allocated = 1;
        for (int call = 0; call < 3000 && allocated > 0; call++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            loss.evaluate(points, gradient);
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
            assertThat(Arrays.equals(gradient, first)).isTrue();
        }
        assertThat(allocated).isZero();
    }

    private static double slopeError(KernelLoss loss, Sample sample, double step) {
        double[] points = sample.points();
        double[] direction = sample.direction();
        double[] gradient = new double[points.length];
        loss.evaluate(points, gradient);
        double rise = loss.evaluate(Sample.moved(points, direction, step))
                - loss.evaluate(Sample.moved(points, direction, -step));
        return Math.abs(rise / (2 * step) / dot(gradient, direction) - 1);
    }

    private static double dot(double[] x, double[] y) {
        return IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum();
    }
}
