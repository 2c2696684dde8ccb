package org.rankfit.internal.estimate;

import java.util.OptionalDouble;
import org.rankfit.internal.gauss.LogDensity;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.KernelTerm;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.loss.PinnedOffset;
import org.rankfit.internal.loss.WarpedKernelTerm;
import org.rankfit.internal.solver.Outcome;

/** Refits under a kernel loss, narrowing its bandwidth for as long as the fit's own error allows. */
final class KernelStage {

    /** Residuals clump below about 1.3 times the prediction error; at 2.0 bimodal noise is no longer resolved. */
    private static final double BANDWIDTH_PER_ERROR = 1.7;

    /** The narrowest bandwidth, as a share of the noise's scale. */
    private static final double NARROWEST = 1.0 / 200;

    /** Another refit is worth it only if the bandwidth falls below this share of the last. */
    private static final double WORTHWHILE = 0.95;

    private static final int MAX_REFITS = 8;

    /** The warp bends at so many times the noise's scale. */
    private static final double KNEE_PER_SCALE = 3;

    /** Added to each Sᵢ, so that a few stray residuals gain nothing by huddling together. */
    private static final double DENSITY_FLOOR = 5;

    /** The pin's scale is at least this share of the bandwidth, or it would be far stiffer than the loss that it pins. */
    private static final double PIN_PER_BANDWIDTH = 0.25;

    private final Descent descent;
    private final Descent.RidgeRule ridge;
    private final double noiseScale;
    private final LogDensity density;
    private final LossTerm unpinned;

    /**
     * @param warped whether this is the adaptive loss, or the kernel loss as published
     * @param accuracy the relative error allowed in the kernel sums
     */
    KernelStage(Descent descent, Descent.RidgeRule ridge, double noiseScale, boolean warped, double accuracy) {
        this.descent = descent;
        this.ridge = ridge;
        this.noiseScale = noiseScale;
        Machine machine = descent.objective().machine();
        density = LogDensity.fastest(machine, noiseScale, warped ? DENSITY_FLOOR : 0, accuracy);
        unpinned = warped
                ? new WarpedKernelTerm(
                        machine,
                        density,
                        KNEE_PER_SCALE * noiseScale,
                        descent.objective().targets().length)
                : new KernelTerm(density);
    }

    /** Solves at one bandwidth. */
    void solveAt(double bandwidth) {
        descent.solve(lossAt(bandwidth), ridge, Descent.Effort.FULL);
    }

    /** Returns the last bandwidth, or nothing if the fit's error cannot be estimated, which leaves it as it was. */
    OptionalDouble narrow() {
        double bandwidth = Double.POSITIVE_INFINITY;
        for (int refit = 0; refit < MAX_REFITS && !descent.outcome().endsFit(); refit++) {
            double wanted = wantedBandwidth();
            if (wanted >= WORTHWHILE * bandwidth) {
                break;
            }
            bandwidth = wanted;
            descent.solve(lossAt(bandwidth), ridge, Descent.Effort.STAGE);
        }
        if (Double.isInfinite(bandwidth)) {
            return OptionalDouble.empty();
        }
        if (descent.outcome() == Outcome.STEP_LIMIT) {
            solveAt(bandwidth);
        }
        return OptionalDouble.of(bandwidth);
    }

    /** The error of a prediction is τ = γ·√(m/p · mean ψ²). The second bound is a density estimate's, as m^(−1/5). */
    private double wantedBandwidth() {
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

    private LossTerm lossAt(double bandwidth) {
        density.setBandwidth(bandwidth);
        return new PinnedOffset(
                descent.objective().machine(), unpinned, Math.max(noiseScale, PIN_PER_BANDWIDTH * bandwidth));
    }
}
