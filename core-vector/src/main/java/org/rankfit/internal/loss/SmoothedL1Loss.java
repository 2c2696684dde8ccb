package org.rankfit.internal.loss;

import org.rankfit.internal.kernels.Machine;

/** √(r² + c²) − c: the absolute value, with its corner rounded over a width c. */
public final class SmoothedL1Loss extends SeparableLoss {

    private final double width;

    public SmoothedL1Loss(Machine machine, double width) {
        super(machine);
        this.width = width;
    }

    @Override
    double evaluate(double[] residuals, double[] slopes, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            double length = length(residuals[i]);
            sum += residuals[i] * residuals[i] / (length + width);
            slopes[i] = residuals[i] / length;
        }
        return sum;
    }

    @Override
    void curvature(double[] residuals, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            double length = length(residuals[i]);
            out[i] = (width / length) * (width / length) / length;
        }
    }

    @Override
    void weights(double[] residuals, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = 1 / length(residuals[i]);
        }
    }

    private double length(double residual) {
        return Math.sqrt(residual * residual + width * width);
    }
}
