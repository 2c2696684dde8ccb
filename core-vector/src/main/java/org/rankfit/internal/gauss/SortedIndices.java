package org.rankfit.internal.gauss;

import java.util.Arrays;

/** Indices in the order of their values, by a radix sort: linear in time, and free of allocation once it has grown. */
final class SortedIndices {

    private static final int DIGIT_BITS = 8;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

    private final int[] starts = new int[1 << DIGIT_BITS];

    private int size;
    private long[] keys = {};
    private long[] spareKeys = {};
    private int[] indices = {};
    private int[] spareIndices = {};

    void clear() {
        size = 0;
    }

    void add(int index, double value) {
        if (size == keys.length) {
            int capacity = Capacity.atLeast(size + 1L);
            keys = Arrays.copyOf(keys, capacity);
            indices = Arrays.copyOf(indices, capacity);
            spareKeys = new long[capacity];
            spareIndices = new int[capacity];
        }
        // Flipping a negative number's bits, and a positive one's sign, orders doubles as unsigned integers.
        long bits = Double.doubleToRawLongBits(value);
        keys[size] = bits ^ ((bits >> (Long.SIZE - 1)) | Long.MIN_VALUE);
        indices[size++] = index;
    }

    void sort() {
        for (int shift = 0; shift < Long.SIZE && size > 1; shift += DIGIT_BITS) {
            sortByDigit(shift);
        }
    }

    int size() {
        return size;
    }

    int index(int rank) {
        return indices[rank];
    }

    double value(int rank) {
        long key = keys[rank];
        return Double.longBitsToDouble(key < 0 ? key ^ Long.MIN_VALUE : ~key);
    }

    private void sortByDigit(int shift) {
        long[] oldKeys = keys;
        int[] oldIndices = indices;
        Arrays.fill(starts, 0);
        for (int i = 0; i < size; i++) {
            starts[(int) (oldKeys[i] >>> shift) & DIGIT_MASK]++;
        }
        int start = 0;
        for (int digit = 0; digit < starts.length; digit++) {
            int count = starts[digit];
            starts[digit] = start;
            start += count;
        }
        keys = spareKeys;
        indices = spareIndices;
        for (int i = 0; i < size; i++) {
            int place = starts[(int) (oldKeys[i] >>> shift) & DIGIT_MASK]++;
            keys[place] = oldKeys[i];
            indices[place] = oldIndices[i];
        }
        spareKeys = oldKeys;
        spareIndices = oldIndices;
    }
}
