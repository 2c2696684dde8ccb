package org.rankfit.formats;

import java.util.Arrays;

/** Measurements as they are read, in growing primitive arrays. */
final class CellList {
    private static final int FIRST_CAPACITY = 1024;

    /** Room beyond a forecast, as its lines may get shorter. */
    private static final double MARGIN = 1.02;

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
        Limits.checkCells(source, count, true);
        resize((int) count);
    }

    void add(int row, int col, double value) {
        if (size == values.length) {
            grow();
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
        resize(size);
        return new Entries(rowIndex, colIndex, values);
    }

    /** Where the share read so far foretells the total, refuses early or makes all the room at once. */
    private void grow() {
        boolean full = size == Limits.MOST_CELLS;
        double share = full ? source.shareBeforeRest() : size >= Limits.TELLING_COUNT ? source.shareRead() : 0;
        double capacity = FIRST_CAPACITY + 1.5 * size;
        if (full || share > 0) {
            long forecast = Math.max(size + 1L, share > 0 ? (long) (size / share) : 0);
            Limits.checkCells(source, forecast, false);
            capacity = Math.max(MARGIN * (double) forecast, size + size / 8.0);
        }
        resize((int) Math.min(capacity, (double) Limits.MOST_CELLS));
    }

    private void resize(int capacity) {
        if (capacity != values.length) {
            values = Arrays.copyOf(values, capacity);
            rowIndex = Arrays.copyOf(rowIndex, capacity);
            colIndex = Arrays.copyOf(colIndex, capacity);
        }
    }
}
