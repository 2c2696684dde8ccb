package org.rankfit.cli.simulate;

import java.util.Arrays;

/** Distinct cells, every set of that size being equally likely, in row order. Needs O(rows + cols) beside them. */
final class SampledCells {

    final int[] rowIndex;
    final int[] colIndex;

    SampledCells(int rows, int cols, int count, Draws draws) {
        rowIndex = new int[count];
        colIndex = new int[count];
        int[] sizes = rowSizes(rows, cols, count, draws);
        int[] lastTakenBy = new int[cols];
        Arrays.fill(lastTakenBy, -1);
        int next = 0;
        for (int row = 0; row < rows; row++) {
            int first = next;
            // Floyd's algorithm: one draw for each member of a uniform subset.
            for (int limit = cols - sizes[row]; limit < cols; limit++) {
                int drawn = draws.below(limit + 1);
                int col = lastTakenBy[drawn] == row ? limit : drawn;
                lastTakenBy[col] = row;
                rowIndex[next] = row;
                colIndex[next++] = col;
            }
            Arrays.sort(colIndex, first, next);
        }
    }

    /** Draws without replacement, keeping only counts: a row is accepted with the chance that its cell was free. */
    private static int[] rowSizes(int rows, int cols, int count, Draws draws) {
        int[] sizes = new int[rows];
        int taken = 0;
        while (taken < count) {
            int row = draws.below(rows);
            if (draws.below(cols) >= sizes[row]) {
                sizes[row]++;
                taken++;
            }
        }
        return sizes;
    }
}
