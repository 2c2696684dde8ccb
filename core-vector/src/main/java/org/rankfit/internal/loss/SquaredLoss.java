package org.rankfit.internal.loss;

import java.util.Arrays;
import org.rankfit.internal.kernels.Machine;

/** ½ Σ r². Its slopes are the residuals, and may share their array. */
public final class SquaredLoss extends SeparableLoss {

    public SquaredLoss(Machine machine) {
        super(machine);
    }

    @Override
    double evaluate(double[] residuals, double[] slopes, int from, int to) {
        if (slopes != residuals) {
            System.arraycopy(residuals, from, slopes, from, to - from);
        }
        return kernels.dot(residuals, from, residuals, from, to - from) / 2;
    }

    @Override
    void curvature(double[] residuals, double[] out, int from, int to) {
        Arrays.fill(out, from, to, 1);
    }
}
