package org.rankfit.internal.loss;

import org.rankfit.internal.kernels.Machine;

/** ½ c² log(1 + u), where u = (r/c)² for a width c. Near zero it is the squared loss. */
public final class CauchyLoss extends SeparableLoss {

    private final double inverseSquare;

    public CauchyLoss(Machine machine, double width) {
        super(machine);
        inverseSquare = 1 / (width * width);
    }

    @Override
    double evaluate(double[] residuals, double[] slopes, int from, int to) {
        for (int i = from; i < to; i++) {
            slopes[i] = 1 + residuals[i] * residuals[i] * inverseSquare;
        }
        kernels.log(slopes, slopes, from, to);
        double sum = 0;
        for (int i = from; i < to; i++) {
            double u = residuals[i] * residuals[i] * inverseSquare;
            double weight = 1 / (1 + u);
            // The second term restores what 1 + u rounded away.
            sum += slopes[i] + (u - ((1 + u) - 1)) * weight;
            slopes[i] = residuals[i] * weight;
        }
        return sum / (2 * inverseSquare);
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
