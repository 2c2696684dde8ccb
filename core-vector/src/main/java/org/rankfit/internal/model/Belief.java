package org.rankfit.internal.model;

import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.Link;

/** The mean and the variance of a series' process at one step, and what they say in the series' own units. */
public record Belief(Series series, double mean, double variance) {
    /** A count's log-normal mean heeds no larger variance, or a far forecast would grow without end. */
    private static final double WIDEST = 1;

    /** Returns the mean of the {@linkplain Column#encode encoded} value. */
    public double linear() {
        return linear(series, mean, variance);
    }

    static double linear(Series series, double mean, double variance) {
        return series.isCount()
                ? Link.EXPONENTIAL.mean(mean + Math.min(variance, WIDEST) / 2)
                : series.centre() + series.spread() * mean;
    }

    /** Returns the width that {@link Column#surprise} takes. */
    public double width() {
        return series.spread() * Math.sqrt(variance);
    }

    public double value() {
        return series.value(linear());
    }

    /** Returns a measurement's error over its usual size. */
    public double surprise(double value) {
        return Sizes.clip(
                series.column().surprise(series.column().encode(value, 0), linear(), width()), Double.MAX_VALUE);
    }
}
