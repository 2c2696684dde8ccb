package org.rankfit.internal.sweep;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Cells grouped by row, or by column. Both are called lines, and the line's cells lie together.
 *
 * @param start where each line's cells begin, and at the end their number
 * @param other each cell's line on the other side
 */
@SuppressWarnings("ArrayRecordComponent")
record Shard(int[] start, int[] other) implements Serializable {
    /** Less work than this, in cells, does not pay for a thread. */
    private static final int WORK_PER_PART = 1 << 13;

    /** Each part has its own sums for the other side, so there are few. */
    private static final int MOST_PARTS = 32;

    /** A line costs about as much as so many cells. */
    private static final int WORK_PER_LINE = 16;

    /** Returns a shard with room for lines of these lengths. */
    static Shard of(int[] counts) {
        int[] start = new int[counts.length + 1];
        for (int line = 0; line < counts.length; line++) {
            start[line + 1] = start[line] + counts[line];
        }
        return new Shard(start, new int[start[counts.length]]);
    }

    int lines() {
        return start.length - 1;
    }

    int count(int line) {
        return start[line + 1] - start[line];
    }

    int[] counts() {
        return IntStream.range(0, lines()).map(this::count).toArray();
    }

    /** Returns the line of the cell at a position, or an empty one just before that. */
    int lineOf(int position) {
        int found = Arrays.binarySearch(start, position);
        return found < 0 ? ~found - 1 : found;
    }

    /** Returns the most cells of any line in a range. */
    int longest(int from, int to) {
        int longest = 0;
        for (int line = from; line < to; line++) {
            longest = Math.max(longest, count(line));
        }
        return longest;
    }

    /** Returns where parts of even work begin, and at the end the number of lines. Threads play no part in this. */
    int[] parts() {
        return parts(MOST_PARTS);
    }

    int[] parts(int most) {
        long work = other.length + (long) WORK_PER_LINE * lines();
        int count = (int) Math.min(work / WORK_PER_PART + 1, Math.min(most, MOST_PARTS));
        int[] bounds = new int[count + 1];
        for (int part = 1, line = 0; part <= count; part++) {
            while (start[line] + (long) WORK_PER_LINE * line < work * part / count) {
                line++;
            }
            bounds[part] = line;
        }
        return bounds;
    }
}
