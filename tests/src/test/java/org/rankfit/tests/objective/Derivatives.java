package org.rankfit.tests.objective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;

/** Checks derivatives against central differences. */
final class Derivatives {

    private static final double STEP = 1e-6;
    private static final double TOLERANCE = 2e-6;

    private Derivatives() {}

    /** A function that returns its value and writes its gradient. */
    interface Smooth {
        double evaluate(double[] point, double[] gradient);
    }

    /** Checks every entry of the gradient. */
    static void checkGradient(Smooth function, double[] point) {
        double[] gradient = new double[point.length];
        function.evaluate(point, gradient);
        double[] differences = new double[point.length];
        double[] ignored = new double[point.length];
        for (int i = 0; i < point.length; i++) {
            double[] axis = axis(point.length, i);
            differences[i] = (function.evaluate(moved(point, STEP, axis), ignored)
                            - function.evaluate(moved(point, -STEP, axis), ignored))
                    / (2 * STEP);
        }
        assertClose(gradient, differences);
    }

    static void checkHessianProduct(Smooth function, double[] point, double[] direction, double[] product) {
        assertClose(product, gradientChange(function, point, direction));
    }

    static void checkDiagonal(Smooth function, double[] point, double[] diagonal) {
        double[] differences = new double[point.length];
        for (int i = 0; i < point.length; i++) {
            differences[i] = gradientChange(function, point, axis(point.length, i))[i];
        }
        assertClose(diagonal, differences);
    }

    static double[] gaussians(int length, Random random) {
        return DoubleStream.generate(random::nextGaussian).limit(length).toArray();
    }

    private static double[] gradientChange(Smooth function, double[] point, double[] direction) {
        double[] ahead = new double[point.length];
        double[] behind = new double[point.length];
        function.evaluate(moved(point, STEP, direction), ahead);
        function.evaluate(moved(point, -STEP, direction), behind);
        return IntStream.range(0, point.length)
                .mapToDouble(i -> (ahead[i] - behind[i]) / (2 * STEP))
                .toArray();
    }

    private static double[] axis(int length, int index) {
        double[] axis = new double[length];
        axis[index] = 1;
        return axis;
    }

    private static void assertClose(double[] actual, double[] expected) {
        double size = Sizes.max(expected);
        assertThat(size).isPositive();
        assertThat(actual).containsExactly(expected, within(TOLERANCE * size));
    }

    private static double[] moved(double[] point, double step, double[] direction) {
        return IntStream.range(0, point.length)
                .mapToDouble(i -> point[i] + step * direction[i])
                .toArray();
    }
}
