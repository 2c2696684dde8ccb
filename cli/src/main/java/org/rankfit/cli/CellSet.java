package org.rankfit.cli;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.rankfit.formats.Measurements;

/** Some cells of a file, by the rows and columns of a model. */
final class CellSet {
    private final int[] start;
    private final int[] cols;

    /** Takes the new index of each of the file's rows and columns, or −1 to drop it, and a test of the cells' values. */
    CellSet(Measurements file, int rows, int[] rowOf, int[] colOf, DoublePredicate counts) {
        int[] kept = IntStream.range(0, file.count())
                .filter(i -> rowOf[file.rowIndex()[i]] >= 0 && colOf[file.colIndex()[i]] >= 0)
                .filter(i -> counts.test(file.values()[i]))
                .toArray();
        start = new int[rows + 1];
        for (int i : kept) {
            start[rowOf[file.rowIndex()[i]] + 1]++;
        }
        for (int row = 0; row < rows; row++) {
            start[row + 1] += start[row];
        }
        cols = new int[kept.length];
        int[] next = start.clone();
        for (int i : kept) {
            cols[next[rowOf[file.rowIndex()[i]]]++] = colOf[file.colIndex()[i]];
        }
        for (int row = 0; row < rows; row++) {
            Arrays.sort(cols, start[row], start[row + 1]);
        }
    }

    int size() {
        return cols.length;
    }

    int count(int row) {
        return start[row + 1] - start[row];
    }

    boolean has(int row, int col) {
        return Arrays.binarySearch(cols, start[row], start[row + 1], col) >= 0;
    }
}
