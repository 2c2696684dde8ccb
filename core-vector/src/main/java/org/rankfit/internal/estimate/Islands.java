package org.rankfit.internal.estimate;

import java.util.stream.IntStream;
import org.rankfit.internal.operator.Cells;

/** Counts the groups of rows and columns that share no cell with each other, by union-find. */
final class Islands {

    /** Cells are sorted by row, so visiting every so many first joins everything after a small share of them. */
    private static final int STRIDE = 17;

    private final int[] parent;
    private int count;

    private Islands(int size) {
        parent = IntStream.range(0, size).toArray();
        count = size;
    }

    /** In a semidefinite matrix, row i and column i are one. */
    static int count(Cells cells, boolean semidefinite) {
        int firstCol = semidefinite ? 0 : cells.rows();
        Islands islands = new Islands(firstCol + cells.cols());
        for (int start = 0; start < STRIDE && islands.count > 1; start++) {
            for (long cell = start; cell < cells.measurements(); cell += STRIDE) {
                islands.join(cells.row((int) cell), firstCol + cells.col((int) cell));
            }
        }
        return islands.count;
    }

    private void join(int a, int b) {
        int rootOfA = root(a);
        int rootOfB = root(b);
        if (rootOfA != rootOfB) {
            parent[Math.max(rootOfA, rootOfB)] = Math.min(rootOfA, rootOfB);
            count--;
        }
    }

    private int root(int member) {
        int node = member;
        while (parent[node] != node) {
            parent[node] = parent[parent[node]];
            node = parent[node];
        }
        return node;
    }
}
