package org.rankfit.internal.algebra;

/**
 * How one array holds the factors of M = U Vᵀ: the rows of U, then the rows of V. A positive semidefinite M = X Xᵀ
 * holds X alone, as both factors, so whatever is added to both sides lands on X, as the chain rule wants.
 */
public record Shape(int rows, int cols, int rank, boolean semidefinite) {

    /** Returns the number of rows that are stored. */
    public int stackedRows() {
        return semidefinite ? rows : rows + cols;
    }

    public int size() {
        return stackedRows() * rank;
    }

    public Factor left(double[] point) {
        return new Factor(point, 0, rows, rank);
    }

    public Factor right(double[] point) {
        return new Factor(point, semidefinite ? 0 : rows * rank, cols, rank);
    }

    public Factor stacked(double[] point) {
        return Factor.of(point, stackedRows(), rank);
    }

    /** Returns a new point from two factors; a semidefinite shape takes the left one. */
    public double[] stack(Factor left, Factor right) {
        double[] point = new double[size()];
        right.copyTo(right(point));
        left.copyTo(left(point));
        return point;
    }

    /** Returns the dimension of the set of such matrices. */
    public double degreesOfFreedom() {
        double k = rank;
        return semidefinite ? k * rows - k * (k - 1) / 2 : k * ((double) rows + cols - k);
    }

    public Shape withRank(int newRank) {
        return new Shape(rows, cols, newRank, semidefinite);
    }
}
