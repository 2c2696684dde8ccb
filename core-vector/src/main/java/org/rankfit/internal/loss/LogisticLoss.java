package org.rankfit.internal.loss;

import org.rankfit.internal.kernels.Machine;

/** Σ w·log(1 + exp(−s·x)), for outcomes s = ±1. Its "residuals" are the entries x themselves. */
public final class LogisticLoss extends SeparableLoss {

    private final double[] signedWeights;
    private final double[] odds;

    /** Takes w·s for each measurement. */
    public LogisticLoss(Machine machine, double[] signedWeights) {
        super(machine);
        this.signedWeights = signedWeights;
        odds = new double[signedWeights.length];
    }

    /** Works with the smaller odds, exp(−|x|), which cannot overflow. */
    @Override
    double evaluate(double[] entries, double[] slopes, int from, int to) {
        for (int i = from; i < to; i++) {
            odds[i] = -Math.abs(entries[i]);
        }
        kernels.exp(odds, odds, from, to);
        for (int i = from; i < to; i++) {
            slopes[i] = 1 + odds[i];
        }
        kernels.log(slopes, slopes, from, to);
        double sum = 0;
        for (int i = from; i < to; i++) {
            double margin = signedWeights[i] * entries[i];
            double likelier = 1 / (1 + odds[i]);
            // log1p, by restoring what 1 + odds rounded away.
            double log = slopes[i] + (odds[i] - ((1 + odds[i]) - 1)) * likelier;
            sum += Math.abs(signedWeights[i]) * log + Math.max(-margin, 0);
            slopes[i] = -signedWeights[i] * (margin > 0 ? odds[i] : 1) * likelier;
        }
        return sum;
    }

    @Override
    void curvature(double[] entries, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = Math.abs(signedWeights[i]) * odds[i] / ((1 + odds[i]) * (1 + odds[i]));
        }
    }
}
