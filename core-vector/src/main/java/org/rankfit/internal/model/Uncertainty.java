package org.rankfit.internal.model;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;

/**
 * How large a model's errors are.
 *
 * @param surprises errors on cells that were held out or left out, each over its {@link Reliability#width}, in rising
 *     order
 * @param ofCells whether the measurements were of single cells, and so say how well a new one is predicted
 * @param unit for a sweep, the surprise of an error of one standard deviation; else 0
 * @param colNoise for a sweep, the standard deviation of the noise alone in each column of a typical row; else empty
 * @param rowSpread for a sweep, how uncertain each column of the left factor is within a row; else empty
 */
@SuppressWarnings("ArrayRecordComponent")
public record Uncertainty(
        Reliability rows,
        Reliability cols,
        double[] surprises,
        boolean ofCells,
        double unit,
        double[] colNoise,
        double[] rowSpread) {
    /** So many evenly spaced quantiles stand for any larger sample. */
    private static final int MOST_SURPRISES = 4000;

    /** So many errors place an interval's coverage to within a few tenths of a percent. */
    public static final int SAMPLE = 4 * MOST_SURPRISES;

    /** Takes a sample of errors, each over its width, and sorts it. */
    public static Uncertainty of(Reliability rows, Reliability cols, double[] sample, boolean ofCells) {
        Arrays.sort(sample);
        double[] kept = new double[Math.min(sample.length, MOST_SURPRISES)];
        Arrays.setAll(kept, i -> sample[(int) ((i + 0.5) * sample.length / kept.length)]);
        return new Uncertainty(rows, cols, kept, ofCells, 0, new double[0], new double[0]);
    }

    /** Returns the same with the surprises so many times as large, and the rows' scales divided by another number. */
    public Uncertainty rescaled(double ofSurprises, double ofWidths) {
        return new Uncertainty(
                new Reliability(
                        Arrays.stream(rows.scale())
                                .map(scale -> scale / ofWidths)
                                .toArray(),
                        rows.doubt()),
                cols,
                Arrays.stream(surprises)
                        .map(surprise -> Sizes.clip(ofSurprises * surprise, Double.MAX_VALUE))
                        .toArray(),
                ofCells,
                unit,
                colNoise,
                rowSpread);
    }

    /** Returns the surprise of an error of one standard deviation. */
    public double standardSurprise() {
        return unit > 0 ? unit : Math.max(Sizes.mad(surprises), Double.MIN_NORMAL);
    }

    public Uncertainty withDoubtsTimes(double factor) {
        return new Uncertainty(
                rows.withDoubtTimes(factor),
                cols.withDoubtTimes(factor),
                surprises,
                ofCells,
                unit,
                colNoise,
                rowSpread);
    }

    public Uncertainty forNewRows(double newUnit, double[] newColNoise, double[] newRowSpread) {
        return new Uncertainty(rows, cols, surprises, ofCells, newUnit, newColNoise, newRowSpread);
    }
}
