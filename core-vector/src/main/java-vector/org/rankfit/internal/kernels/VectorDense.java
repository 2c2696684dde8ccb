package org.rankfit.internal.kernels;

import static org.rankfit.internal.kernels.VectorWidths.WIDE;
import static org.rankfit.internal.kernels.VectorWidths.sumWide;

import jdk.incubator.vector.DoubleVector;

/** Dense linear algebra on the Vector API. */
final class VectorDense implements HeapMatrix.Products {

    private static final int LANES = WIDE.length();

    /** Entries in one call of an inner loop. Cold vector code is slow, and many short calls get it compiled early. */
    private static final int BATCH = 1024;

    /** Rows of a matrix read at once: they share the vector's loads, and keep more reads from memory in flight. */
    private static final int ROWS = 4;

    static double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        int vectorLength = length - length % (4 * LANES);
        double sum = ScalarDense.dot(x, xOffset + vectorLength, y, yOffset + vectorLength, length - vectorLength);
        for (int done = 0, count; done < vectorLength; done += count) {
            count = Math.min(BATCH, vectorLength - done);
            sum += dotBatch(x, xOffset + done, y, yOffset + done, count);
        }
        return sum;
    }

    static void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        int vectorLength = WIDE.loopBound(length);
        for (int done = 0, count; done < vectorLength; done += count) {
            count = Math.min(BATCH, vectorLength - done);
            axpyBatch(alpha, x, xOffset + done, y, yOffset + done, count);
        }
        for (int i = vectorLength; i < length; i++) {
            y[yOffset + i] = Math.fma(alpha, x[xOffset + i], y[yOffset + i]);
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
        if (cols == 1 && (rows == 1 || !transposeA)) {
            for (int i = 0; i < rows; i++) {
                c[cOffset + i] = dot(a, aOffset + i * depth, b, bOffset, depth);
            }
        } else {
            VectorGemm.multiply(transposeA, transposeB, rows, cols, depth, a, aOffset, b, bOffset, c, cOffset);
        }
    }

    @Override
    public void multiply(double[][] rows, int fromRow, int toRow, double[] x, double[] out) {
        int vectorLength = WIDE.loopBound(x.length);
        for (int i = fromRow; i < toRow; i += ROWS) {
            int last = Math.min(i + ROWS, toRow) - 1;
            for (int row = i; row <= last; row++) {
                out[row] = ScalarDense.dot(rows[row], vectorLength, x, vectorLength, x.length - vectorLength);
            }
            for (int from = 0, to; from < vectorLength; from = to) {
                to = from + Math.min(BATCH, vectorLength - from);
                addRowDots(rows, i, last, x, from, to, out);
            }
        }
    }

    @Override
    public void multiplyTransposed(double[][] rows, int fromRow, int toRow, double[] y, double[] out) {
        int vectorLength = WIDE.loopBound(out.length);
        int i = fromRow;
        for (; i <= toRow - ROWS; i += ROWS) {
            for (int from = 0, to; from < vectorLength; from = to) {
                to = from + Math.min(BATCH, vectorLength - from);
                addRows(rows, i, y, from, to, out);
            }
            for (int row = i; row < i + ROWS; row++) {
                axpy(y[row], rows[row], vectorLength, out, vectorLength, out.length - vectorLength);
            }
        }
        for (; i < toRow; i++) {
            axpy(y[i], rows[i], 0, out, 0, out.length);
        }
    }

    private static double dotBatch(double[] x, int xOffset, double[] y, int yOffset, int length) {
        // Four sums, since each multiply-add must wait for the one before it.
        DoubleVector sum0 = DoubleVector.zero(WIDE);
        DoubleVector sum1 = DoubleVector.zero(WIDE);
        DoubleVector sum2 = DoubleVector.zero(WIDE);
        DoubleVector sum3 = DoubleVector.zero(WIDE);
        for (int i = 0; i < length; i += 4 * LANES) {
            sum0 = DoubleVector.fromArray(WIDE, x, xOffset + i).fma(DoubleVector.fromArray(WIDE, y, yOffset + i), sum0);
            sum1 = DoubleVector.fromArray(WIDE, x, xOffset + i + LANES)
                    .fma(DoubleVector.fromArray(WIDE, y, yOffset + i + LANES), sum1);
            sum2 = DoubleVector.fromArray(WIDE, x, xOffset + i + 2 * LANES)
                    .fma(DoubleVector.fromArray(WIDE, y, yOffset + i + 2 * LANES), sum2);
            sum3 = DoubleVector.fromArray(WIDE, x, xOffset + i + 3 * LANES)
                    .fma(DoubleVector.fromArray(WIDE, y, yOffset + i + 3 * LANES), sum3);
        }
        return sumWide(sum0.add(sum1).add(sum2.add(sum3)));
    }

    private static void axpyBatch(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        for (int i = 0; i < length; i += LANES) {
            DoubleVector.fromArray(WIDE, x, xOffset + i)
                    .fma(DoubleVector.broadcast(WIDE, alpha), DoubleVector.fromArray(WIDE, y, yOffset + i))
                    .intoArray(y, yOffset + i);
        }
    }

    /** Where fewer than four rows are left the last is repeated, so a row's bits do not depend on the range. */
    private static void addRowDots(double[][] rows, int first, int last, double[] x, int from, int to, double[] out) {
        int second = Math.min(first + 1, last);
        int third = Math.min(first + 2, last);
        double[] row0 = rows[first];
        double[] row1 = rows[second];
        double[] row2 = rows[third];
        double[] row3 = rows[last];
        DoubleVector sum0 = DoubleVector.zero(WIDE);
        DoubleVector sum1 = DoubleVector.zero(WIDE);
        DoubleVector sum2 = DoubleVector.zero(WIDE);
        DoubleVector sum3 = DoubleVector.zero(WIDE);
        for (int j = from; j < to; j += LANES) {
            DoubleVector part = DoubleVector.fromArray(WIDE, x, j);
            sum0 = DoubleVector.fromArray(WIDE, row0, j).fma(part, sum0);
            sum1 = DoubleVector.fromArray(WIDE, row1, j).fma(part, sum1);
            sum2 = DoubleVector.fromArray(WIDE, row2, j).fma(part, sum2);
            sum3 = DoubleVector.fromArray(WIDE, row3, j).fma(part, sum3);
        }
        double dot0 = out[first] + sumWide(sum0);
        double dot1 = out[second] + sumWide(sum1);
        double dot2 = out[third] + sumWide(sum2);
        double dot3 = out[last] + sumWide(sum3);
        out[first] = dot0;
        out[second] = dot1;
        out[third] = dot2;
        out[last] = dot3;
    }

    private static void addRows(double[][] rows, int first, double[] y, int from, int to, double[] out) {
        double[] row0 = rows[first];
        double[] row1 = rows[first + 1];
        double[] row2 = rows[first + 2];
        double[] row3 = rows[first + 3];
        DoubleVector factor0 = DoubleVector.broadcast(WIDE, y[first]);
        DoubleVector factor1 = DoubleVector.broadcast(WIDE, y[first + 1]);
        DoubleVector factor2 = DoubleVector.broadcast(WIDE, y[first + 2]);
        DoubleVector factor3 = DoubleVector.broadcast(WIDE, y[first + 3]);
        for (int j = from; j < to; j += LANES) {
            DoubleVector sum = DoubleVector.fromArray(WIDE, out, j);
            sum = DoubleVector.fromArray(WIDE, row0, j).fma(factor0, sum);
            sum = DoubleVector.fromArray(WIDE, row1, j).fma(factor1, sum);
            sum = DoubleVector.fromArray(WIDE, row2, j).fma(factor2, sum);
            sum = DoubleVector.fromArray(WIDE, row3, j).fma(factor3, sum);
            sum.intoArray(out, j);
        }
    }
}
