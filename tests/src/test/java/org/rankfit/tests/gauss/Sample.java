package org.rankfit.tests.gauss;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;
import org.rankfit.Backend;

/** Awkward residuals: a shape of scale 1 and a width, moved by an offset, and then put into other units. */
record Sample(Shape shape, int size, double width, double offset, double unit, long seed) {

    enum Shape {
        GAUSSIAN,
        CAUCHY,
        TIES,
        FAR_CLUSTERS,
        THIN_CHAIN,
        LONE_BESIDE_CLUSTER,
        SORTED
    }

    static Sample of(Shape shape, int size) {
        return new Sample(shape, size, 0.5, 0, 1, 1);
    }

    static Arbitrary<Sample> any() {
        Arbitrary<Integer> sizes = Arbitraries.frequencyOf(
                Tuple.of(3, Arbitraries.integers().between(1, 70)),
                Tuple.of(2, Arbitraries.of(127, 255, 384, 385, 511, 512, 513, 514, 1027)));
        return Combinators.combine(
                        Arbitraries.of(Shape.class),
                        sizes,
                        Arbitraries.of(0.013, 0.1, 0.5, 1.0, 1.9, 7.0),
                        Arbitraries.of(0.0, 0.0, -3e6, 1e12, 3e15),
                        Arbitraries.of(1.0, 1.0, 1e-120, 3e-9, 1e120),
                        Arbitraries.longs())
                .as(Sample::new)
                .withoutEdgeCases();
    }

    static List<Backend> backends() {
        return Backend.all().stream().filter(Backend::isUsable).toList();
    }

    double bandwidth() {
        return width * unit;
    }

    double[] points() {
        SplittableRandom random = new SplittableRandom(seed);
        double[] points = new double[size];
        Arrays.setAll(points, i -> (draw(random, i) + offset) * unit);
        return points;
    }

    double[] direction() {
        return new SplittableRandom(~seed).doubles(size, -1, 1).toArray();
    }

    /** Returns the points after a step along the direction. */
    double[] moved(double step) {
        return moved(points(), direction(), step);
    }

    static double[] moved(double[] points, double[] direction, double step) {
        double[] moved = new double[points.length];
        Arrays.setAll(moved, i -> points[i] + step * direction[i]);
        return moved;
    }

    private double draw(SplittableRandom random, int i) {
        return switch (shape) {
            case GAUSSIAN -> random.nextGaussian();
            case CAUCHY -> Math.tan(Math.PI * random.nextDouble());
            case TIES -> random.nextInt(-3, 4) / 2.0;
            case FAR_CLUSTERS -> random.nextInt(-1, 2) * 1e9 + random.nextGaussian();
            case THIN_CHAIN -> width * 3 * (i + 4 * random.nextDouble());
            case LONE_BESIDE_CLUSTER -> width * (i < 8 ? random.nextDouble(-6, 6) : 0.01 * random.nextGaussian());
            case SORTED -> Math.sqrt(i);
        };
    }

    /** Asserts ‖actual − expected‖ ≤ tolerance·‖expected‖ + slack, in the largest entry's norm. */
    static void assertClose(String what, double[] actual, double[] expected, double tolerance, double slack) {
        double error = 0;
        double norm = 0;
        for (int i = 0; i < expected.length; i++) {
            error = Math.max(error, Math.abs(actual[i] - expected[i]));
            norm = Math.max(norm, Math.abs(expected[i]));
        }
        assertThat(error).as(what).isFinite().isLessThanOrEqualTo(tolerance * norm + slack);
    }
}
