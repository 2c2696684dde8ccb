package org.rankfit.internal.bayes;

import java.util.Arrays;

/**
 * Tells gross errors from measurements. A gross error owes nothing to the model, so its value has a density of its own,
 * which is learned here as a histogram. Where there are none, that density fades and nothing is rejected.
 */
final class GrossErrors {

    /** Bins are even in asinh(value), which follows the data into any tail. */
    private static final double BINS_PER_UNIT = 3;

    private static final int HALF_BINS = 48;

    /** The share of gross errors that is supposed at first. */
    private static final double FIRST_SHARE = 0.1;

    /** At first, the further out a value lies, the likelier it is an error, with even odds at this size. */
    private static final double EVEN_ODDS = 3;

    /** Every bin keeps this many errors' worth, so that the first one there can be recognised. */
    private static final double LEAST_COUNT = 0.05;

    /**
     * Where the signal is weak, a histogram of the values fits about as well as the model, and must not win by a
     * little.
     */
    private static final double RELUCTANCE = 0.5;

    /** The density of Student's t at zero, to 3% from five degrees of freedom on. */
    private static final double PEAK = 0.39;

    private final int freedom;
    private final int[] bins;

    /** Bins for each unit of value, at each measurement. */
    private final double[] stretch;

    private final double[] shares = new double[2 * HALF_BINS];
    private final double[] counts = new double[2 * HALF_BINS];

    /** Takes values that are centred and near 1, and the sound ones' degrees of freedom: a power of two, less one. */
    GrossErrors(double[] values, int freedom) {
        this.freedom = freedom;
        bins = new int[values.length];
        stretch = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            double square = values[i] * values[i];
            double root = Math.sqrt(1 + square);
            int distance = (int) Math.min(BINS_PER_UNIT * Math.log(Math.abs(values[i]) + root), HALF_BINS - 1);
            bins[i] = values[i] < 0 ? HALF_BINS - 1 - distance : HALF_BINS + distance;
            stretch[i] = BINS_PER_UNIT / root;
            counts[bins[i]] += Math.max(FIRST_SHARE, square / (square + EVEN_ODDS * EVEN_ODDS));
        }
        learn();
    }

    /**
     * Returns the chance that a measurement is sound, if it lies x deviations from its prediction, and counts the rest.
     */
    double chanceSound(int cell, double x, double deviation) {
        double density = freedom / (freedom + x * x);
        for (int power = 2; power <= freedom; power *= 2) {
            density *= density;
        }
        double sound = PEAK * density / deviation;
        double chance = sound / (sound + shares[bins[cell]] * stretch[cell]);
        counts[bins[cell]] += 1 - chance;
        return chance;
    }

    /** Takes the counts since the last call as the new histogram. */
    void learn() {
        double sound = Math.max(bins.length - Arrays.stream(counts).sum(), bins.length / 2.0);
        Arrays.setAll(shares, bin -> RELUCTANCE * (counts[bin] + LEAST_COUNT) / sound);
        Arrays.fill(counts, 0);
    }
}
