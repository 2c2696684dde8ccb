package org.rankfit.internal.model;

import java.util.Arrays;

/**
 * How large a model's errors are.
 *
 * @param surprises errors on cells that were held out or left out, each over its {@link Reliability#width}, in rising
 *     order and in the data's units
 * @param ofCells whether the measurements were of single cells, and so say how well a new one is predicted
 */
@SuppressWarnings("ArrayRecordComponent")
public record Uncertainty(Reliability rows, Reliability cols, double[] surprises, boolean ofCells) {

    /** So many evenly spaced quantiles stand for any larger sample. */
    private static final int MOST_SURPRISES = 4000;

    /** So many errors place an interval's coverage to within a few tenths of a percent. */
    public static final int SAMPLE = 4 * MOST_SURPRISES;

    public static Uncertainty of(Reliability rows, Reliability cols, double[] sample, boolean ofCells) {
        double[] sorted = sample.clone();
        Arrays.sort(sorted);
        double[] kept = new double[Math.min(sorted.length, MOST_SURPRISES)];
        Arrays.setAll(kept, i -> sorted[(int) ((i + 0.5) * sorted.length / kept.length)]);
        return new Uncertainty(rows, cols, kept, ofCells);
    }

    public Uncertainty withDoubtsTimes(double factor) {
        return new Uncertainty(rows.withDoubtTimes(factor), cols.withDoubtTimes(factor), surprises, ofCells);
    }
}
