package org.rankfit.internal.kernels;

import org.rankfit.spi.Kernels;
import org.rankfit.spi.Matrix;

/** The backend in plain Java, which runs on any JVM. */
public final class ScalarKernels implements Kernels {

    @Override
    public String name() {
        return "scalar";
    }

    @Override
    public String description() {
        return "plain Java";
    }

    @Override
    public double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        return ScalarDense.dot(x, xOffset, y, yOffset, length);
    }

    @Override
    public void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        ScalarDense.axpy(alpha, x, xOffset, y, yOffset, length);
    }

    @Override
    public void gemm(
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
        ScalarDense.gemm(transposeA, transposeB, rows, cols, depth, a, aOffset, b, bOffset, c, cOffset);
    }

    @Override
    public void exp(double[] x, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = StrictMath.exp(x[i]);
        }
    }

    @Override
    public void log(double[] x, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = StrictMath.log(x[i]);
        }
    }

    @Override
    public void sampledDots(
            int[] rowIndex, int[] colIndex, int from, int to, double[] left, double[] right, int width, double[] out) {
        ScalarSparse.sampledDots(rowIndex, colIndex, from, to, left, right, width, out);
    }

    @Override
    public void sparseTimesDense(
            int[] targetIndex,
            int[] sourceIndex,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            double[] target) {
        ScalarSparse.sparseTimesDense(targetIndex, sourceIndex, values, from, to, source, width, target);
    }

    @Override
    public void rowBlocks(
            int[] targetIndex,
            int[] sourceIndex,
            double[] weights,
            int from,
            int to,
            double[] source,
            int width,
            double[] blocks) {
        ScalarSparse.rowBlocks(targetIndex, sourceIndex, weights, from, to, source, width, blocks);
    }

    @Override
    public Matrix newMatrix(int rows, int cols) {
        return new HeapMatrix(rows, cols, new ScalarDense());
    }
}
