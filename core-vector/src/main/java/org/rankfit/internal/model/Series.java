package org.rankfit.internal.model;

import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.time.Warp;

/**
 * A row or a column that runs through time: its values, once warped, are centre + spread × a process. The process of an
 * outcome is the chance of a 1. A category has a series for the chance of each level but the first, which has the rest.
 *
 * @param index its place on its axis
 * @param level that of a category, and otherwise 0
 * @param grain the least standard deviation of the process by which to judge an error
 */
public record Series(int index, Column column, int level, Warp warp, double centre, double spread, double grain) {
    /** Values beyond so many spreads are taken at that, as in the sweep. */
    private static final double LARGEST = 1e6;

    /** The mean of a warped value heeds no larger variance, or a far forecast would grow without end. */
    private static final double WIDEST = 1;

    /** Returns a value on the process's scale. NaN stays a gap. */
    public double scaled(double value) {
        double warped = column.hasInterval() || Double.isNaN(value) ? warp.apply(value) : column.encode(value, level);
        return Sizes.clip((warped - centre) / spread, LARGEST);
    }

    /** Returns the mean of the values, within their limits, if the process has some mean and variance. */
    public double value(double mean, double variance) {
        if (!column.hasInterval()) {
            return column.low() + (column.high() - column.low()) * chance(mean);
        }
        double deviation = spread * Math.sqrt(Math.min(variance, WIDEST));
        return column.limit(Sizes.clip(warp.mean(centre + spread * mean, deviation), Double.MAX_VALUE));
    }

    /** Returns the chance of an outcome of 1, or of a category's level. */
    public double chance(double mean) {
        return Link.probability(centre + spread * mean);
    }
}
