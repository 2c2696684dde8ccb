package org.rankfit.internal.likelihood;

import org.apache.commons.numbers.gamma.LogGamma;
import org.rankfit.internal.algebra.Sizes;

/**
 * Counts with the mean λ = exp(entry) and the variance λ + αλ²: the negative binomial, whose α is the cell's noise, or
 * Poisson's law, which has none. A weight counts a measurement so many times.
 */
public final class CountLikelihood implements Likelihood {
    /** Newton's steps towards the entry that suits both the count and its left-out estimate. */
    private static final int STEPS = 3;

    /** Counts and their means stay below this, so that their squares are finite in single precision. */
    public static final double LARGEST = 1e17;

    private static final double LARGEST_ENTRY = StrictMath.log(LARGEST);

    /** Below this α the negative binomial's formulas cancel, and it is Poisson's law to six digits. */
    private static final double LEAST_DISPERSION = 1e-6;

    /** A count of this rarity is trusted by half. */
    private static final double GROSS = 8;

    private final boolean dispersed;

    public CountLikelihood(boolean dispersed) {
        this.dispersed = dispersed;
    }

    @Override
    public void respond(Batch cells, int from, int to) {
        for (int k = from; k < to; k++) {
            double count = cells.value[k];
            double doubt = cells.doubt[k];
            double dispersion = dispersion(cells, k);
            double far = dispersed ? rarity(cells, k) / GROSS : 0;
            double weight = cells.weight[k] / (1 + far * far * far * far);
            double move = 0;
            double precision = 0;
            double pull = 0;
            for (int step = 0; step < STEPS; step++) {
                double mean = mean(cells.estimate[k] + move);
                double damping = weight / (1 + dispersion * mean);
                // Fisher's curvature alone would overshoot a count that is far above its mean.
                precision = damping * (mean + Math.max(count, mean)) / 2;
                pull = damping * (count - mean) + precision * move;
                move = doubt * pull / (1 + doubt * precision);
            }
            double mean = mean(cells.estimate[k] + doubt / 2);
            double variance = mean + (dispersion + doubt) * mean * mean;
            cells.precision[k] = (float) precision;
            cells.slope[k] = (float) (pull / (1 + doubt * precision));
            cells.surprise[k] = (float) ((count - mean) / Math.sqrt(variance));
            cells.share[k] = (float) (dispersion * mean * mean / variance);
        }
    }

    @Override
    public double loss(Batch cells, int cell) {
        double count = cells.value[cell];
        double mean = mean(cells.estimate[cell]);
        double shape = shape(cells, cell);
        return LogGamma.value(shape)
                + LogGamma.value(count + 1)
                - LogGamma.value(count + shape)
                + shape * StrictMath.log1p(mean / shape)
                + count * StrictMath.log1p(shape / mean);
    }

    /** The signed root of the deviance. */
    @Override
    public double rarity(Batch cells, int cell) {
        double count = cells.value[cell];
        double mean = mean(cells.estimate[cell]);
        double shape = shape(cells, cell);
        double half = (count > 0 ? count * StrictMath.log(count / mean) : 0)
                - (count + shape) * StrictMath.log1p((count - mean) / (mean + shape));
        return Math.copySign(Math.sqrt(2 * Math.max(half, 0)), count - mean);
    }

    private double dispersion(Batch cells, int cell) {
        return dispersed ? cells.noise[cell] : 0;
    }

    /** Returns 1/α of a count whose entry is in doubt. */
    private double shape(Batch cells, int cell) {
        return 1 / Math.max(dispersion(cells, cell) + cells.doubt[cell], LEAST_DISPERSION);
    }

    private static double mean(double entry) {
        return StrictMath.exp(Sizes.clip(entry, LARGEST_ENTRY));
    }
}
