package org.rankfit.formats;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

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

    /** Returns the entries row by row, and in each row from left to right. */
    Entries inReadingOrder(int rows, int cols) {
        return transposed().sortedByRow(cols).transposed().sortedByRow(rows);
    }

    private Entries transposed() {
        return new Entries(/* rowIndex= */ colIndex, /* colIndex= */ rowIndex, values);
    }

    Entries without(BitSet positions) {
        return at(
                IntStream.range(0, values.length).filter(i -> !positions.get(i)).toArray());
    }

    /** Returns the entries row by row, so that a fit does not depend on how an array was stored. */
    Entries sortedByRow(int rows) {
        return at(orderByRow(rows));
    }

    private Entries at(int[] order) {
        return new Entries(
                Arrays.stream(order).map(i -> rowIndex[i]).toArray(),
                Arrays.stream(order).map(i -> colIndex[i]).toArray(),
                Arrays.stream(order).mapToDouble(i -> values[i]).toArray());
    }
}
