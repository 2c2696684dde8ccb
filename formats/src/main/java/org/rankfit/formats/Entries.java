package org.rankfit.formats;

import java.util.Arrays;

/** The measured cells of a matrix, in three arrays of one length. */
final class Entries {
    final int[] rowIndex;
    final int[] colIndex;
    final double[] values;

    Entries(int[] rowIndex, int[] colIndex, double[] values) {
        this.rowIndex = rowIndex;
        this.colIndex = colIndex;
        this.values = values;
    }

    /** Returns the entries' positions, row by row and otherwise in order: a counting sort. */
    int[] orderByRow(int rows) {
        int[] next = new int[rows + 1];
        for (int row : rowIndex) {
            next[row + 1]++;
        }
        for (int row = 0; row < rows; row++) {
            next[row + 1] += next[row];
        }
        int[] order = new int[values.length];
        for (int i = 0; i < order.length; i++) {
            order[next[rowIndex[i]]++] = i;
        }
        return order;
    }

    /** Returns the entries row by row, so that a fit does not depend on how an array was stored. */
    Entries sortedByRow(int rows) {
        int[] order = orderByRow(rows);
        return new Entries(
                Arrays.stream(order).map(i -> rowIndex[i]).toArray(),
                Arrays.stream(order).map(i -> colIndex[i]).toArray(),
                Arrays.stream(order).mapToDouble(i -> values[i]).toArray());
    }
}
