package org.rankfit.internal.algebra;

import java.util.Arrays;

/**
 * The SVD by rotating pairs of columns until all are orthogonal (Hestenes, 1958). It cannot fail, and it keeps small
 * singular values accurate beside large ones.
 */
final class Jacobi {
    private static final double ORTHOGONAL = 0x1p-51;

    /** On a matrix whose largest entry is near 1, a column with a smaller square would underflow in a product. */
    private static final double EMPTY = 1e-150;

    /** Convergence is quadratic, and takes under ten rounds. The cap ends a run on NaN. */
    private static final int MOST_ROUNDS = 40;

    private Jacobi() {}

    /** Decomposes a matrix. The left vectors of singular values of zero are zero. */
    static Svd of(Factor matrix) {
        int rank = matrix.rank();
        double unit = Sizes.unitNear(Sizes.max(matrix.withRank(rank).values()));
        double[][] columns = new double[rank][matrix.rows()];
        double[][] turns = new double[rank][rank];
        for (int c = 0; c < rank; c++) {
            turns[c][c] = 1;
            for (int row = 0; row < matrix.rows(); row++) {
                columns[c][row] = matrix.get(row, c) / unit;
            }
        }
        boolean moved = true;
        for (int round = 0; round < MOST_ROUNDS && moved; round++) {
            moved = rotateEachPair(columns, turns);
        }
        double[] lengths = new double[rank];
        Arrays.setAll(lengths, c -> Math.sqrt(Tridiagonal.dot(columns[c], columns[c], 0)));
        int[] order = Sizes.fallingOrder(lengths);
        Svd svd = new Svd(Factor.zeros(matrix.rows(), rank), new double[rank], Factor.zeros(rank, rank));
        for (int c = 0; c < rank; c++) {
            double length = lengths[order[c]];
            svd.values()[c] = length * unit;
            Factor.of(columns[order[c]], matrix.rows(), 1)
                    .scaleColumns(only -> length > 0 ? 1 / length : 0)
                    .copyColumns(0, 1, svd.left(), c);
            Factor.of(turns[order[c]], rank, 1).copyColumns(0, 1, svd.right(), c);
        }
        return svd;
    }

    private static boolean rotateEachPair(double[][] columns, double[][] turns) {
        boolean moved = false;
        double[] squares = new double[columns.length];
        Arrays.setAll(squares, c -> Tridiagonal.dot(columns[c], columns[c], 0));
        for (int a = 0; a < columns.length; a++) {
            for (int b = a + 1; b < columns.length; b++) {
                double product = Tridiagonal.dot(columns[a], columns[b], 0);
                double limit = ORTHOGONAL * Math.sqrt(columns[a].length * squares[a] * squares[b]);
                if (Math.min(squares[a], squares[b]) > EMPTY && Math.abs(product) > limit) {
                    double half = (squares[a] - squares[b]) / 2;
                    double tan = product / (half + Math.copySign(Math.sqrt(half * half + product * product), half));
                    double cos = 1 / Math.sqrt(1 + tan * tan);
                    Tridiagonal.rotate(columns[a], columns[b], cos, cos * tan);
                    Tridiagonal.rotate(turns[a], turns[b], cos, cos * tan);
                    squares[a] = Tridiagonal.dot(columns[a], columns[a], 0);
                    squares[b] = Tridiagonal.dot(columns[b], columns[b], 0);
                    moved = true;
                }
            }
        }
        return moved;
    }
}
