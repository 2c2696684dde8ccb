package org.rankfit.internal.partitions;

import java.io.Serializable;

/**
 * A step of the columns that needs sums over their cells. Across partitions it takes rounds: each partition gives its part of
 * some sums for each of its columns, and takes their totals.
 */
public interface ColumnStep<P> extends Serializable {

    /** Takes all the rounds in a partition that has every cell, column by column, while a column's cells are in the cache. */
    void atOnce(P partition);

    int rounds();

    /** Returns equally many sums for each of a partition's columns in turn, and leaves the partition as it is. */
    float[] give(P partition, int round);

    /** Takes the totals, laid out as the sums were. */
    void take(P partition, int round, float[] totals);
}
