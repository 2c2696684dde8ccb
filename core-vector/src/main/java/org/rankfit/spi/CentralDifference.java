package org.rankfit.spi;

import java.util.Arrays;

/** Hessian products for functions that give only their gradient. */
final class CentralDifference {

    /** The cube root of the rounding error balances it against the truncation error. */
    private static final double RELATIVE_STEP = 6e-6;

    private CentralDifference() {}

    static void hessianProduct(LossFunction function, double[] point, double[] direction, double[] product) {
        double reach = Arrays.stream(direction)
                .map(Math::abs)
                .filter(size -> size > 0)
                .average()
                .orElse(1);
        double step = RELATIVE_STEP * medianSize(point) / reach;
        double[] moved = new double[point.length];
        double[] behind = new double[point.length];
        Arrays.setAll(moved, i -> point[i] + step * direction[i]);
        function.evaluate(moved, product);
        Arrays.setAll(moved, i -> point[i] - step * direction[i]);
        function.evaluate(moved, behind);
        Arrays.setAll(product, i -> (product[i] - behind[i]) / (2 * step));
    }

    /** The median of the sizes that are not zero, so that outliers do not set the step; 1 if there are none. */
    private static double medianSize(double[] values) {
        double[] sizes = Arrays.stream(values)
                .map(Math::abs)
                .filter(size -> size > 0)
                .sorted()
                .toArray();
        return sizes.length == 0 ? 1 : sizes[sizes.length / 2];
    }
}
