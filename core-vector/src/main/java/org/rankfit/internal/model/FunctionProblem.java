package org.rankfit.internal.model;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.spi.LossFunction;
import org.rankfit.spi.MatrixFunction;

/**
 * Poses the minimum of any smooth f(M) as a completion problem. The values are a first guess at every cell, Y, and the
 * loss of residuals R is f(Y − R), so the start, the units and the solvers all serve unchanged.
 */
public final class FunctionProblem implements LossFunction {

    private final MatrixFunction function;
    private final double[] guess;

    /** The guess is the step from zero, down the gradient, that the curvature there suggests. */
    public FunctionProblem(MatrixFunction function, int cells) {
        this.function = function;
        double[] gradient = new double[cells];
        double[] product = new double[cells];
        double value = function.evaluate(new double[cells], gradient);
        if (!Double.isFinite(value + Sizes.max(gradient))) {
            throw new IllegalArgumentException("the function and its gradient must be finite at the zero matrix");
        }
        function.hessianProduct(new double[cells], gradient.clone(), product);
        double length = Sizes.rms(gradient) / Sizes.rms(product);
        guess = Arrays.stream(gradient)
                .map(slope -> -slope * (Double.isFinite(length) ? length : 1))
                .toArray();
    }

    public double[] guess() {
        return guess;
    }

    @Override
    public double evaluate(double[] residuals, double[] gradient) {
        double value = function.evaluate(matrix(residuals), gradient);
        Arrays.setAll(gradient, i -> -gradient[i]);
        return value;
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] product) {
        function.hessianProduct(matrix(residuals), direction, product);
    }

    private double[] matrix(double[] residuals) {
        return IntStream.range(0, guess.length)
                .mapToDouble(i -> guess[i] - residuals[i])
                .toArray();
    }
}
