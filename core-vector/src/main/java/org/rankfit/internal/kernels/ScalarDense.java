package org.rankfit.internal.kernels;

import java.util.Arrays;

/** Dense linear algebra in plain Java. */
final class ScalarDense implements HeapMatrix.Products {

    static double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        // Four sums, since each addition must wait for the one before it.
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = 0;
        for (; i <= length - 4; i += 4) {
            sum0 += x[xOffset + i] * y[yOffset + i];
            sum1 += x[xOffset + i + 1] * y[yOffset + i + 1];
            sum2 += x[xOffset + i + 2] * y[yOffset + i + 2];
            sum3 += x[xOffset + i + 3] * y[yOffset + i + 3];
        }
        for (; i < length; i++) {
            sum0 += x[xOffset + i] * y[yOffset + i];
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }

    static void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        for (int i = 0; i < length; i++) {
            y[yOffset + i] += alpha * x[xOffset + i];
        }
    }

    static void gemm(
            boolean transposeA,
            boolean transposeB,
            int rows,
            int cols,
            int depth,
            double[] a,
            int aOffset,
            double[] b,
            int bOffset,
            double[] c,
            int cOffset) {
        double[] plainB = transposeB ? transposed(b, bOffset, cols, depth) : b;
        int plainOffset = transposeB ? 0 : bOffset;
        int rowStep = transposeA ? 1 : depth;
        int depthStep = transposeA ? rows : 1;
        Arrays.fill(c, cOffset, cOffset + rows * cols, 0);
        for (int i = 0; i < rows; i++) {
            for (int d = 0; d < depth; d++) {
                axpy(
                        a[aOffset + i * rowStep + d * depthStep],
                        plainB,
                        plainOffset + d * cols,
                        c,
                        cOffset + i * cols,
                        cols);
            }
        }
    }

    /** Returns the transpose of a {@code rows} × {@code cols} matrix. */
    static double[] transposed(double[] matrix, int offset, int rows, int cols) {
        double[] result = new double[rows * cols];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                result[j * rows + i] = matrix[offset + i * cols + j];
            }
        }
        return result;
    }

    @Override
    public void multiply(double[][] rows, int fromRow, int toRow, double[] x, double[] out) {
        for (int i = fromRow; i < toRow; i++) {
            out[i] = dot(rows[i], 0, x, 0, x.length);
        }
    }

    @Override
    public void multiplyTransposed(double[][] rows, int fromRow, int toRow, double[] y, double[] out) {
        for (int i = fromRow; i < toRow; i++) {
            axpy(y[i], rows[i], 0, out, 0, out.length);
        }
    }
}
