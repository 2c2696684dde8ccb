package org.rankfit.internal.loss;

import org.rankfit.internal.gauss.LogDensity;

/** The kernel loss as Song and Ma give it, times m: −Σ log(Sᵢ/m), where Sᵢ = Σⱼ exp(−(rᵢ − rⱼ)²/h²). */
public final class KernelTerm implements LossTerm {

    private final LogDensity density;

    /** The density must have no floor. */
    public KernelTerm(LogDensity density) {
        this.density = density;
    }

    @Override
    public double evaluate(double[] residuals, double[] slopes) {
        return density.evaluate(residuals, slopes) + residuals.length * StrictMath.log(residuals.length);
    }

    @Override
    public void curvature(double[] residuals, double[] out) {
        density.curvature(out);
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] out) {
        density.hessianProduct(direction, out);
    }
}
