package org.rankfit.internal.algebra;

/**
 * A symmetric matrix as Bᵀ T B, where T is tridiagonal and B orthogonal, and the QR iteration that makes T diagonal
 * (Golub and Van Loan, section 8.3).
 *
 * <p>An entry counts as zero beside the whole matrix, and not beside its neighbours. Gram matrices of nearly exact fits
 * have eigenvalues at the level of rounding, among which the stricter test may never be met.
 */
final class Tridiagonal {
    /** On a matrix whose largest entry is near 1, less than this is rounding. */
    private static final double NEGLIGIBLE = 0x1p-56;

    /** Wilkinson's shift always converges, in about two steps for each eigenvalue. The cap ends a run on NaN. */
    private static final int MOST_STEPS_PER_VALUE = 50;

    private final int size;
    private final double unit;
    private final double[] diagonal;
    private final double[] beside;
    private final double[][] basis;

    Tridiagonal(Factor symmetric) {
        size = symmetric.rows();
        unit = Sizes.unitNear(Sizes.max(symmetric.withRank(size).values()));
        diagonal = new double[size];
        beside = new double[size];
        basis = new double[size][size];
        double[][] matrix = new double[size][size];
        for (int i = 0; i < size; i++) {
            basis[i][i] = 1;
            for (int j = 0; j < size; j++) {
                matrix[i][j] = symmetric.get(Math.min(i, j), Math.max(i, j)) / unit;
            }
        }
        for (int i = 0; i < size; i++) {
            diagonal[i] = matrix[i][i];
            beside[i] = i + 1 < size ? reflect(matrix, i + 1) : 0;
        }
    }

    /** Returns what the matrix was divided by. */
    double unit() {
        return unit;
    }

    double[] diagonal() {
        return diagonal;
    }

    /** Returns the rows of B, which are the eigenvectors once T is diagonal. */
    double[][] basis() {
        return basis;
    }

    void diagonalise() {
        for (int last = size - 1; last > 0; last--) {
            for (int step = 0; step < MOST_STEPS_PER_VALUE && isCoupled(last - 1); step++) {
                int first = last - 1;
                while (first > 0 && isCoupled(first - 1)) {
                    first--;
                }
                chase(first, last);
            }
        }
    }

    private boolean isCoupled(int index) {
        return Math.abs(beside[index]) > NEGLIGIBLE;
    }

    /** Householder's reflection I − v vᵀ that leaves one entry of the row above {@code first}, which it returns. */
    private double reflect(double[][] matrix, int first) {
        double[] v = matrix[first - 1];
        double norm = Math.sqrt(dot(v, v, first));
        if (norm <= NEGLIGIBLE) {
            return 0;
        }
        double kept = -Math.copySign(norm, v[first]);
        double scale = 1 / Math.sqrt(norm * (norm + Math.abs(v[first])));
        v[first] -= kept;
        double[] turned = new double[size];
        double[] w = new double[size];
        for (int i = first; i < size; i++) {
            v[i] *= scale;
            add(v[i], matrix[i], w, first);
            add(v[i], basis[i], turned, 0);
        }
        add(-dot(v, w, first) / 2, v, w, first);
        for (int i = first; i < size; i++) {
            add(-v[i], w, matrix[i], first);
            add(-w[i], v, matrix[i], first);
            add(-v[i], turned, basis[i], 0);
        }
        return kept;
    }

    /** One implicit QR step: a rotation by the shift makes a bulge, which later ones chase out of the block. */
    private void chase(int first, int last) {
        double half = (diagonal[last - 1] - diagonal[last]) / 2;
        double square = beside[last - 1] * beside[last - 1];
        double shift = diagonal[last] - square / (half + Math.copySign(Math.sqrt(half * half + square), half));
        double x = diagonal[first] - shift;
        double bulge = beside[first];
        for (int i = first; i < last; i++) {
            double length = Math.sqrt(x * x + bulge * bulge);
            double cos = length > 0 ? x / length : 1;
            double sin = length > 0 ? bulge / length : 0;
            if (i > first) {
                beside[i - 1] = length;
            }
            double mixed = sin * (diagonal[i + 1] - diagonal[i]) + 2 * cos * beside[i];
            diagonal[i] += sin * mixed;
            diagonal[i + 1] -= sin * mixed;
            beside[i] = cos * mixed - beside[i];
            x = beside[i];
            if (i + 1 < last) {
                bulge = sin * beside[i + 1];
                beside[i + 1] *= cos;
            }
            rotate(basis[i], basis[i + 1], cos, sin);
        }
    }

    static void rotate(double[] a, double[] b, double cos, double sin) {
        for (int i = 0; i < a.length; i++) {
            double held = a[i];
            a[i] = cos * held + sin * b[i];
            b[i] = cos * b[i] - sin * held;
        }
    }

    static double dot(double[] a, double[] b, int from) {
        double sum = 0;
        for (int i = from; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    private static void add(double alpha, double[] x, double[] y, int from) {
        for (int i = from; i < y.length; i++) {
            y[i] += alpha * x[i];
        }
    }
}
