package org.rankfit.internal.neighbours;

/** A = LLᵀ for a few dozen unknowns, in plain loops: at this size tiles and vector code do not repay their start. */
final class SmallCholesky {

    private final double[][] lower;
    private final int size;

    /**
     * Overwrites the first {@code size} rows of a lower triangle with L. The matrix is semidefinite plus {@code ridge}
     * times the identity, so only rounding can take a pivot below the ridge.
     */
    SmallCholesky(double[][] lower, int size, double ridge) {
        this.lower = lower;
        this.size = size;
        for (int i = 0; i < size; i++) {
            double[] row = lower[i];
            forward(row, i);
            row[i] = Math.sqrt(Math.max(row[i] - dot(row, row, i), ridge));
        }
    }

    static double dot(double[] x, double[] y, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }

    static void axpy(double alpha, double[] x, double[] y, int length) {
        for (int i = 0; i < length; i++) {
            y[i] += alpha * x[i];
        }
    }

    /** Returns a copy of b whose first entries, as many as there are unknowns, are A⁻¹b. */
    double[] solve(double[] b) {
        double[] x = b.clone();
        forward(x, size);
        for (int i = size - 1; i >= 0; i--) {
            x[i] /= lower[i][i];
            axpy(-x[i], lower[i], x, i);
        }
        return x;
    }

    private void forward(double[] x, int length) {
        for (int i = 0; i < length; i++) {
            x[i] = (x[i] - dot(lower[i], x, i)) / lower[i][i];
        }
    }
}
