package org.rankfit.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * What the user has said of time.
 *
 * @param ofRows whether the rows are the moments, and the columns the series
 * @param times each moment's time, by index; without them the moments are even steps
 * @param periods in steps and in rising order; without them they are found
 * @param required whether time is used even where it shows no gain
 */
@SuppressWarnings("ArrayRecordComponent")
public record TimeSpec(boolean ofRows, double @Nullable [] times, int @Nullable [] periods, boolean required) {
    public String side() {
        return ofRows ? "rows" : "cols";
    }
}
