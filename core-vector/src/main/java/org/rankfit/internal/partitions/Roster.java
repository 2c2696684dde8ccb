package org.rankfit.internal.partitions;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How one partition's rows, or its columns, stand in the whole matrix.
 *
 * @param counts each line's cells in all the partitions
 * @param owned so many lines come first, and are counted by this partition alone in sums over lines
 * @param ids what every partition calls each line, unless that is its number here
 */
@SuppressWarnings("ArrayRecordComponent")
public record Roster(int[] counts, int owned, long @Nullable [] ids) implements Serializable {

    /** Returns the roster of a partition that holds everything. */
    public static Roster whole(int[] counts) {
        return new Roster(counts, counts.length, null);
    }

    public int lines() {
        return counts.length;
    }

    public long id(int line) {
        return ids == null ? line : ids[line];
    }
}
