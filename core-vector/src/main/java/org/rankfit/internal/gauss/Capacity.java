package org.rankfit.internal.gauss;

import org.rankfit.internal.kernels.Heap;

/** The sizes of workspaces that follow the data. */
final class Capacity {

    private static final int SHORTEST = 64;

    private Capacity() {}

    /** Returns a length with room to spare, so that points that move a little need no new array. */
    static int atLeast(long needed) {
        if (needed > Heap.MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException("too many residuals lie far apart for this bandwidth; use a wider one");
        }
        return (int) Math.min(needed + needed / 4 + SHORTEST, Heap.MAX_ARRAY_LENGTH);
    }

    /** Returns the array if it is long enough, and otherwise a new one. */
    static double[] ensure(double[] array, long needed) {
        return array.length >= needed ? array : new double[atLeast(needed)];
    }
}
