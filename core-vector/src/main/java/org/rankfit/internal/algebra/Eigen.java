package org.rankfit.internal.algebra;

/** The eigenvalues of a small symmetric matrix, largest first, with their vectors as columns. */
@SuppressWarnings("ArrayRecordComponent")
public record Eigen(double[] values, Factor vectors) {

    /** Returns the decomposition of any finite matrix, of which only the upper triangle is read. */
    public static Eigen of(Factor symmetric) {
        int size = symmetric.rows();
        Tridiagonal form = new Tridiagonal(symmetric);
        form.diagonalise();
        int[] order = Sizes.fallingOrder(form.diagonal());
        Eigen eigen = new Eigen(new double[size], Factor.zeros(size, size));
        for (int c = 0; c < size; c++) {
            eigen.values[c] = form.diagonal()[order[c]] * form.unit();
            Factor.of(form.basis()[order[c]], size, 1).copyColumns(0, 1, eigen.vectors, c);
        }
        return eigen;
    }
}
