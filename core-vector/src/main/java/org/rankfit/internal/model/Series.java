package org.rankfit.internal.model;

import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.Link;

/**
 * A row or a column that runs through time, and what brings its process to its own units.
 *
 * @param index its place on its axis
 * @param column a number, a log or a count, and its limits
 */
public record Series(int index, Column column, double centre, double spread) {
    /** Values beyond so many spreads are taken at that, as in the sweep. */
    private static final double LARGEST = 1e6;

    public boolean isCount() {
        return column.kind() == Kind.COUNT;
    }

    /** Returns a value on the model's scale. A count is left as it is. */
    public double scaled(double value) {
        return isCount() ? value : Sizes.clip((column.encode(value, 0) - centre) / spread, LARGEST);
    }

    /** Returns the prediction, within the limits, from an estimate of the {@linkplain Column#encode encoded} value. */
    public double value(double linear) {
        return Sizes.clip(
                column.limit(column.kind() == Kind.LOG ? Link.EXPONENTIAL.mean(linear) : linear), Double.MAX_VALUE);
    }
}
