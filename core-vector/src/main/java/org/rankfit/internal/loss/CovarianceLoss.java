package org.rankfit.internal.loss;

import java.util.Arrays;
import org.rankfit.internal.kernels.Machine;

/** Σᵢ meanⱼ (rᵢ − rⱼ)²/h², which is 2·Σ (r − r̄)²/h² and so takes one pass. */
public final class CovarianceLoss implements LossTerm {

    private final Machine machine;
    private final double stiffness;

    public CovarianceLoss(Machine machine, double bandwidth) {
        this.machine = machine;
        stiffness = 4 / (bandwidth * bandwidth);
    }

    @Override
    public double evaluate(double[] residuals, double[] slopes) {
        hessianProduct(residuals, residuals, slopes);
        return machine.dot(slopes, slopes) / (2 * stiffness);
    }

    @Override
    public void curvature(double[] residuals, double[] out) {
        Arrays.fill(out, stiffness);
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] out) {
        double mean = Arrays.stream(direction).average().orElseThrow();
        Arrays.setAll(out, i -> stiffness * (direction[i] - mean));
    }
}
