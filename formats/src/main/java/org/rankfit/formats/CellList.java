package org.rankfit.formats;

import java.util.Arrays;

/** Measurements as they are read, in growing primitive arrays. */
final class CellList {
    /** Two indices and a value. */
    static final int BYTES_PER_CELL = 2 * Integer.BYTES + Double.BYTES;

    private static final int FIRST_CAPACITY = 1024;

    private final Source source;
    private int[] rowIndex = new int[0];
    private int[] colIndex = new int[0];
    private double[] values = new double[0];
    private int size;

    CellList(Source source) {
        this.source = source;
    }

    /** Makes room for a number of measurements that is known in advance. */
    void reserve(long count) {
        if (count > Limits.MEASUREMENTS) {
            throw source.error("it holds more than " + Limits.MEASUREMENTS + " measurements, which is the limit");
        }
        Limits.checkHeap(source, count + " measurements", (double) count * BYTES_PER_CELL);
        resize((int) count);
    }

    void add(int row, int col, double value) {
        if (size == values.length) {
            reserve(Math.max(size + 1L, Math.min(FIRST_CAPACITY + size * 3L / 2, Limits.MEASUREMENTS)));
        }
        rowIndex[size] = row;
        colIndex[size] = col;
        values[size++] = value;
    }

    /** Adds a cell of a binary format, in which NaN is a gap and ids count from {@code firstId}. */
    void addUnlessGap(int row, int col, double value, int firstId) {
        if (Double.isInfinite(value)) {
            throw source.error("the value at row " + (row + firstId) + ", column " + (col + firstId)
                    + " (counting from " + firstId + ") is infinite; make it NaN if it is a gap");
        }
        if (!Double.isNaN(value)) {
            add(row, col, value);
        }
    }

    int size() {
        return size;
    }

    /** Moves row i to {@code rowPlaces[i]}, and the columns likewise. */
    void renumber(int[] rowPlaces, int[] colPlaces) {
        for (int i = 0; i < size; i++) {
            rowIndex[i] = rowPlaces[rowIndex[i]];
            colIndex[i] = colPlaces[colIndex[i]];
        }
    }

    /** Ends the list. */
    Entries entries() {
        if (size == 0) {
            throw source.error("it holds no measurements: every cell is a gap");
        }
        resize(size);
        return new Entries(rowIndex, colIndex, values);
    }

    private void resize(int capacity) {
        if (capacity != values.length) {
            values = Arrays.copyOf(values, capacity);
            rowIndex = Arrays.copyOf(rowIndex, capacity);
            colIndex = Arrays.copyOf(colIndex, capacity);
        }
    }
}
