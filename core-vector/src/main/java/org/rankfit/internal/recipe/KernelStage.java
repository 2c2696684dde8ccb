package org.rankfit.internal.recipe;

import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.solver.Outcome;

/** Refits under a kernel loss, narrowing its bandwidth for as long as the fit's own error allows. */
public final class KernelStage {

    /** Residuals clump below about 1.3 times the prediction error; at 2.0 bimodal noise is no longer resolved. */
    private static final double BANDWIDTH_PER_ERROR = 1.7;

    /** The narrowest bandwidth, as a share of the noise's scale. */
    private static final double NARROWEST = 1.0 / 200;

    /** Another refit is worth it only if the bandwidth falls below this share of the last. */
    private static final double WORTHWHILE = 0.95;

    private static final int MAX_REFITS = 8;

    /** Below this noise scale the fit is exact, and there is no noise whose shape could be learned. */
    public static final double EXACT = 1e-9;

    private KernelStage() {}

    /**
     * Starts from a pilot's fit. Without an estimate of its error, the bandwidth is the pilot's width, which changes
     * little.
     */
    static void narrow(Descent descent, Tuned loss, Descent.RidgeRule ridge) {
        double bandwidth = Double.POSITIVE_INFINITY;
        for (int refit = 0;
                refit < MAX_REFITS && loss.scale() > EXACT && !descent.outcome().endsFit();
                refit++) {
            double wanted = wantedBandwidth(descent, loss.scale());
            if (wanted >= WORTHWHILE * bandwidth) {
                break;
            }
            bandwidth = wanted;
            descent.solve(loss.withBandwidth(bandwidth), ridge, Descent.Effort.STAGE);
        }
        if (Double.isInfinite(bandwidth)) {
            descent.solve(loss.withBandwidth(Losses.CAUCHY_WIDTH * loss.scale()), ridge, Descent.Effort.FULL);
        } else if (descent.outcome() == Outcome.STEP_LIMIT) {
            descent.solve(descent.loss(), ridge, Descent.Effort.FULL);
        }
    }

    /** The error of a prediction is τ = γ·√(m/p · mean ψ²). The second bound is a density estimate's, as m^(−1/5). */
    private static double wantedBandwidth(Descent descent, double noiseScale) {
        double gamma = descent.leverage();
        if (gamma == 0) {
            return Double.POSITIVE_INFINITY;
        }
        double[] slopes = descent.objective().slopes();
        double root = Math.sqrt(descent.oversampling());
        double error = gamma * root * descent.objective().machine().norm(slopes) / Math.sqrt(slopes.length);
        double perError = Math.max(BANDWIDTH_PER_ERROR, 2 * root * StrictMath.pow(slopes.length, -0.2));
        return Math.max(perError * error, NARROWEST * noiseScale);
    }
}
