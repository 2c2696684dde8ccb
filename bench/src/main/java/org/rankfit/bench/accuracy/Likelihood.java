package org.rankfit.bench.accuracy;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.rankfit.spi.LossFunction;

/** The negative log-likelihood under a known density, from a quadratic spline of it, which gives both derivatives. */
final class Likelihood implements LossFunction {

    /** Knots for each σ: ten to the narrowest blur. */
    private static final int KNOTS_PER_SIGMA = 100;

    /** Knots on each side of zero that are computed ahead; nearly every residual falls among them. */
    private static final int TABULATED = 50 * KNOTS_PER_SIGMA;

    private final DoubleUnaryOperator logDensity;
    private final double spacing;
    private final double[] table = new double[2 * TABULATED];

    Likelihood(DoubleUnaryOperator logDensity, double sigma) {
        this.logDensity = logDensity;
        spacing = sigma / KNOTS_PER_SIGMA;
        Arrays.setAll(table, i -> compute(i - TABULATED));
    }

    @Override
    public double evaluate(double[] residuals, double[] gradient) {
        double sum = 0;
        for (int i = 0; i < residuals.length; i++) {
            double knot = Math.rint(residuals[i] / spacing);
            double t = residuals[i] / spacing - knot;
            double below = at(knot - 1);
            double here = at(knot);
            double above = at(knot + 1);
            double slope = (above - below) / 2;
            double bend = above - 2 * here + below;
            sum += here + slope * t + bend * (t * t / 2 + 0.125);
            gradient[i] = (slope + bend * t) / spacing;
        }
        return sum;
    }

    private double at(double knot) {
        return Math.abs(knot) < TABULATED ? table[(int) knot + TABULATED] : compute(knot);
    }

    private double compute(double knot) {
        return -logDensity.applyAsDouble(knot / KNOTS_PER_SIGMA);
    }
}
