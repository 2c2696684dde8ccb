package org.rankfit.internal.loss;

import org.rankfit.internal.kernels.Machine;

/** ½ r² within a width c of zero, and c·|r| − ½ c² beyond it. */
public final class HuberLoss extends SeparableLoss {

    /** The width, in standard deviations, that is 95% efficient under Gaussian noise. */
    public static final double USUAL_WIDTH = 1.345;

    private final double width;

    public HuberLoss(Machine machine, double width) {
        super(machine);
        this.width = width;
    }

    @Override
    double evaluate(double[] residuals, double[] slopes, int from, int to) {
        for (int i = from; i < to; i++) {
            slopes[i] = Math.max(-width, Math.min(residuals[i], width));
        }
        // Both branches equal ψ·r − ½ ψ².
        return kernels.dot(slopes, from, residuals, from, to - from)
                - kernels.dot(slopes, from, slopes, from, to - from) / 2;
    }

    @Override
    void curvature(double[] residuals, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = Math.abs(residuals[i]) <= width ? 1 : 0;
        }
    }

    @Override
    void weights(double[] residuals, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = width / Math.max(Math.abs(residuals[i]), width);
        }
    }
}
