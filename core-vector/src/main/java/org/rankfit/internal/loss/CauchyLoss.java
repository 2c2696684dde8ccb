package org.rankfit.internal.loss;

import org.rankfit.internal.kernels.Machine;

/** ½ c² log(1 + u), where u = (r/c)² for a width c. Near zero it is the squared loss. */
public final class CauchyLoss extends SeparableLoss {

    /** Two numbers below this have a finite product. */
    private static final double LARGE = 1e150;

    private final double inverseSquare;

    public CauchyLoss(Machine machine, double width) {
        super(machine);
        inverseSquare = 1 / (width * width);
    }

    @Override
    double evaluate(double[] residuals, double[] slopes, int from, int to) {
        for (int i = from; i < to; i++) {
            slopes[i] = residuals[i] / (1 + residuals[i] * residuals[i] * inverseSquare);
        }
        return logSum(residuals, inverseSquare, from, to) / (2 * inverseSquare);
    }

    /**
     * Returns Σ log(1 + u) over a range, as the logarithms of a few long products. A product is kept less its leading
     * 1, so that a tiny u loses no digits.
     */
    static double logSum(double[] residuals, double inverseSquare, int from, int to) {
        double sum = 0;
        double product = 0;
        int i = from;
        for (; i < to - 3; i += 4) {
            double u0 = residuals[i] * residuals[i] * inverseSquare;
            double u1 = residuals[i + 1] * residuals[i + 1] * inverseSquare;
            double u2 = residuals[i + 2] * residuals[i + 2] * inverseSquare;
            double u3 = residuals[i + 3] * residuals[i + 3] * inverseSquare;
            double four = times(times(u0, u1), times(u2, u3));
            if (four < LARGE) {
                product = times(product, four);
            } else {
                sum += StrictMath.log1p(u0) + StrictMath.log1p(u1) + StrictMath.log1p(u2) + StrictMath.log1p(u3);
            }
            if (product > LARGE) {
                sum += StrictMath.log1p(product);
                product = 0;
            }
        }
        for (; i < to; i++) {
            sum += StrictMath.log1p(residuals[i] * residuals[i] * inverseSquare);
        }
        return sum + StrictMath.log1p(product);
    }

    /** Returns (1 + a)(1 + b) − 1. */
    private static double times(double a, double b) {
        return a * (1 + b) + b;
    }

    @Override
    void curvature(double[] residuals, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            double weight = 1 / (1 + residuals[i] * residuals[i] * inverseSquare);
            out[i] = weight * (2 * weight - 1);
        }
    }

    @Override
    void weights(double[] residuals, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = 1 / (1 + residuals[i] * residuals[i] * inverseSquare);
        }
    }
}
