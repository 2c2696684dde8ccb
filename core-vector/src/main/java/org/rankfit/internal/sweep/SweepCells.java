package org.rankfit.internal.sweep;

import java.io.Serializable;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.partitions.Roster;

/**
 * What never changes in one partition of a sweep.
 *
 * @param sample the cells that show the noise's level and shape
 * @param offsets a first guess at each column's offset, or null for zero
 * @param isWhole whether this is the only partition
 */
@SuppressWarnings("ArrayRecordComponent")
public record SweepCells(
        Observations cells, Roster rows, Roster cols, Runs sample, double @Nullable [] offsets, boolean isWhole)
        implements Serializable {
    /** So many cells, in all the partitions, make the sample. */
    public static final int SAMPLE = 1 << 15;

    /** Neighbours are quicker to read than scattered cells. */
    static final int RUN = 16;

    /**
     * Runs of cells of one length, by their first positions.
     *
     * @param lots for one of several partitions, a rising number for each cell, which orders the cells of them all
     */
    public record Runs(int[] starts, int length, long[] lots) implements Serializable {}

    /** Returns a whole table, with a sample of runs that are spread evenly. */
    public static SweepCells whole(Observations cells, Likelihood likelihood, double @Nullable [] offsets) {
        int size = likelihood.needsAllCells() ? cells.size() : Math.min(cells.size(), SAMPLE);
        int runs = size == cells.size() ? 1 : size / RUN;
        int length = size / runs;
        int[] starts = Sizes.positions(cells.size() / length, runs);
        for (int run = 0; run < runs; run++) {
            starts[run] *= length;
        }
        return new SweepCells(
                cells,
                Roster.whole(cells.byRow.counts()),
                Roster.whole(cells.byCol.counts()),
                new Runs(starts, length, new long[0]),
                offsets,
                true);
    }

    /** Returns whether a table is so small or narrow that it starts with whole covariances, which no partitions share. */
    public static boolean mustBeWhole(long cells, long rows, long cols, OptionalInt rank) {
        return Posterior.isFull(cells, rows, cols, Beliefs.OFFSETS + rank.orElse(RankRule.first(rows, cols)));
    }

    /** Returns where the parts of the rows begin. A partition among several is one task already. */
    int[] rowParts() {
        return isWhole ? cells.byRow.parts() : cells.byRow.parts(1);
    }
}
