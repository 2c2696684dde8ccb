package org.rankfit.internal.kernels;

/** The inner loops of a linear-time Gauss transform, in plain Java. */
final class ScalarBoxes {

    private ScalarBoxes() {}

    /** Four columns at a time keep four sums in flight. */
    static void addRowTimesMatrix(
            double[] x, int xOffset, double[] a, int aOffset, int rows, int cols, double[] y, int yOffset) {
        int col = 0;
        for (; col + 4 <= cols; col += 4) {
            double sum0 = 0;
            double sum1 = 0;
            double sum2 = 0;
            double sum3 = 0;
            for (int row = 0; row < rows; row++) {
                int at = aOffset + row * cols + col;
                double entry = x[xOffset + row];
                sum0 += entry * a[at];
                sum1 += entry * a[at + 1];
                sum2 += entry * a[at + 2];
                sum3 += entry * a[at + 3];
            }
            y[yOffset + col] += sum0;
            y[yOffset + col + 1] += sum1;
            y[yOffset + col + 2] += sum2;
            y[yOffset + col + 3] += sum3;
        }
        for (; col < cols; col++) {
            for (int row = 0; row < rows; row++) {
                y[yOffset + col] += x[xOffset + row] * a[aOffset + row * cols + col];
            }
        }
    }

    static void boxMoments(
            int[] boxes, double[] offsets, double[] charges, int from, int to, int terms, double[] moments) {
        for (int i = from; i < to; i++) {
            int start = boxes[i] * terms;
            double offset = offsets[i];
            double term = charges.length == 0 ? 1 : charges[i];
            for (int a = 0; a < terms; a++) {
                moments[start + a] += term;
                term *= offset;
            }
        }
    }

    static void boxPolynomials(
            int[] boxes, double[] offsets, int from, int to, int terms, double[] coefficients, double[] out) {
        for (int i = from; i < to; i++) {
            int start = boxes[i] * terms;
            double offset = offsets[i];
            double sum = 0;
            for (int a = terms - 1; a >= 0; a--) {
                sum = sum * offset + coefficients[start + a];
            }
            out[i] = sum;
        }
    }
}
