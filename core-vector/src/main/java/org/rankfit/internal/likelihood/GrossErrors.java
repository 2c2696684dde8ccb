package org.rankfit.internal.likelihood;

import java.io.Serializable;

/**
 * Tells gross errors from large but sound ones. A gross error owes nothing to the model, so its value has a density of
 * its own, which is learned here as a histogram. Where there are none that density fades, and a large error is then
 * taken as news about its row and column.
 */
final class GrossErrors implements Serializable {
    /** Bins are even in y/(|y| + KNEE), which follows the values into any tail. */
    private static final int BINS = 64;

    private static final float KNEE = 4;

    /** An error with a smaller square is sound whatever its value: where the signal is weak, any value would do. */
    private static final float SURE = 4;

    /** Wrongly rejecting a cell hides what it shows, and so feeds itself. The odds of a gross error are cut to this. */
    private static final float RELUCTANCE = 0.6f;

    /** The share of gross errors that is supposed at first. */
    private static final float FIRST_SHARE = 0.1f;

    /** Every bin keeps this many errors' worth, so that the first one there can be recognised. */
    private static final float LEAST_COUNT = 0.05f;

    /** Sound errors follow Student's t with seven degrees of freedom, whose density at zero is this. */
    private static final float PEAK = 0.385f;

    private static final float FREEDOM = 7;

    /** The share of all the cells that are gross errors in each bin, over the bin's width. */
    private final float[] densities = new float[BINS];

    private float share;
    private boolean begun;

    /** Writes the chance that each of a range of cells is sound. Their surprises are set. */
    void soundness(Batch cells, float[] inverseDeviations, float[] out, int from, int to) {
        for (int k = from; k < to; k++) {
            out[k] = soundness(cells.value[k], cells.surprise[k], inverseDeviations[k]);
        }
    }

    /** Returns the chance that a value is sound, if it lies x standard deviations from its left-out estimate. */
    private float soundness(float value, float x, float inverseDeviation) {
        float square = x * x;
        if (square < SURE) {
            return 1;
        }
        float closeness = FREEDOM / (FREEDOM + square);
        closeness *= closeness;
        float sound = PEAK * closeness * closeness * inverseDeviation;
        float gross = RELUCTANCE * density(value) * (1 - SURE / square);
        return sound / (sound + gross + Float.MIN_NORMAL);
    }

    /** Returns the density of a value that is either sound, with some density, or gross. */
    double mixed(double sound, float value) {
        return (1 - share) * sound + density(value);
    }

    /** Takes one step of expectation maximisation on a sample whose surprises are set. */
    void learn(Batch sample) {
        float[] counts = new float[BINS];
        for (int k = 0; k < sample.size; k++) {
            float value = sample.value[k];
            float inverseDeviation = 1 / (float) Math.sqrt(sample.noise[k] / sample.weight[k] + sample.doubt[k]);
            // At first, the further out a value lies, the likelier it is an error.
            counts[bin(value)] += begun
                    ? 1 - soundness(value, sample.surprise[k], inverseDeviation)
                    : Math.max(FIRST_SHARE, value * value / (value * value + KNEE * KNEE));
        }
        begun = true;
        // A cell must not vouch for its own rejection, so up to one error in each bin is spread over them all.
        float spread = 0;
        for (int bin = 0; bin < BINS; bin++) {
            spread += Math.min(counts[bin], 1) / BINS;
        }
        share = 0;
        for (int bin = 0; bin < BINS; bin++) {
            float ofBin =
                    (Math.max(counts[bin] - 1, 0) + spread + LEAST_COUNT) / (sample.size + 2 * BINS * LEAST_COUNT);
            densities[bin] = ofBin * BINS / 2;
            share += ofBin;
        }
    }

    private float density(float value) {
        float inverse = 1 / (Math.abs(value) + KNEE);
        return densities[bin(value)] * KNEE * inverse * inverse;
    }

    private static int bin(float value) {
        return Math.min((int) ((value / (Math.abs(value) + KNEE) + 1) * (BINS / 2f)), BINS - 1);
    }
}
