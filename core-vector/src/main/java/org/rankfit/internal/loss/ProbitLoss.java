package org.rankfit.internal.loss;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;
import org.rankfit.internal.kernels.Machine;

/** −Σ w·log Φ(z), where z = s·x/σ for outcomes s = ±1. Its "residuals" are the entries x themselves. */
public final class ProbitLoss extends SeparableLoss {

    private static final double ROOT_HALF = Math.sqrt(0.5);
    private static final double ROOT_TWO_OVER_PI = Math.sqrt(2 / Math.PI);

    /** Below this z, λ + z cancels, and the curvature is 1 to eight digits. */
    private static final double FAR_TAIL = -1e4;

    private final double[] signedWeights;
    private final double deviation;

    /** Takes w·s for each measurement, and σ. */
    public ProbitLoss(Machine machine, double[] signedWeights, double deviation) {
        super(machine);
        this.signedWeights = signedWeights;
        this.deviation = deviation;
    }

    @Override
    double evaluate(double[] entries, double[] slopes, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            double z = margin(entries, i);
            double scaledTail = Erfcx.value(-z * ROOT_HALF);
            double logPhi = z < 0
                    ? StrictMath.log(scaledTail / 2) - z * z / 2
                    : StrictMath.log1p(-Erfc.value(z * ROOT_HALF) / 2);
            sum -= Math.abs(signedWeights[i]) * logPhi;
            slopes[i] = -signedWeights[i] * ROOT_TWO_OVER_PI / scaledTail / deviation;
        }
        return sum;
    }

    /** λ(λ + z), where λ = φ(z)/Φ(z). */
    @Override
    void curvature(double[] entries, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            double z = margin(entries, i);
            double hazard = ROOT_TWO_OVER_PI / Erfcx.value(-z * ROOT_HALF);
            out[i] = Math.abs(signedWeights[i]) * (z < FAR_TAIL ? 1 : hazard * (hazard + z)) / (deviation * deviation);
        }
    }

    private double margin(double[] entries, int i) {
        return Math.signum(signedWeights[i]) * entries[i] / deviation;
    }
}
