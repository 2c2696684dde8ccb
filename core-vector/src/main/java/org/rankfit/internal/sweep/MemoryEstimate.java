package org.rankfit.internal.sweep;

import java.util.OptionalInt;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.model.Figures;

/** The heap that a sweep takes at its peak, with its problem and the arrays that the problem was copied from. */
public final class MemoryEstimate {
    /** Bytes for each cell: 16 in the caller's arrays, 20 in the problem, 12 in the observations and 8 in its stand-in. */
    public static final int CELL = 56;

    /** Whole covariances also keep two doubts and a position for each cell, twice over while the rank changes. */
    private static final int FULL_CELL = 24;

    /** Each line's counts, noise, cursors and sums, and its slot and label in the model. */
    private static final int LINE = 200;

    /** Bytes that the JVM, the library and the samples hold whatever the problem. */
    private static final double FIXED = 12e6;

    /** The size that a refusal names also allows for the width to double, for weights and for outliers. */
    private static final double HEADROOM = 1.25;

    private MemoryEstimate() {}

    /** Throws {@link IllegalArgumentException} with the size needed, if the heap cannot hold the first sweep. */
    public static void requireSweep(int cells, int rows, int cols, OptionalInt rank) {
        if (cells > Heap.MAX_ARRAY_LENGTH / 2) {
            throw new IllegalArgumentException("one machine fits at most 1,073,741,819 cells");
        }
        int width = Beliefs.OFFSETS + rank.orElse(RankRule.first(rows, cols));
        requireSweep(cells, rows + cols, width, Posterior.isFull(cells, rows, cols, width));
    }

    static void requireSweep(int cells, int lines, int width, boolean full) {
        double besides = FIXED + (double) (CELL + (full ? FULL_CELL : 0)) * cells + (double) LINE * lines;
        Heap.require(
                besides + lines * beliefs(width, full),
                HEADROOM * (besides + lines * beliefs(2 * width, full)),
                "fitting " + Figures.count(cells, "measurement"));
    }

    /** A line's belief, old and new while the rank changes, or beside the copies that become the model. */
    private static double beliefs(int width, boolean full) {
        return 8.0 * width * (full ? 2 * width + 5 : 3);
    }
}
