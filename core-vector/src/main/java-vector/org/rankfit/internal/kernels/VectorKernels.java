package org.rankfit.internal.kernels;

import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;
import org.rankfit.spi.Matrix;

/** The backend on the Vector API. {@link SimdLoader} makes it by reflection. */
final class VectorKernels implements Kernels {

    @Override
    public String name() {
        return "vector";
    }

    @Override
    public String description() {
        return "Java Vector API, " + VectorWidths.WIDEST.vectorBitSize() + "-bit vectors";
    }

    @Override
    public CellKernels cells() {
        return new VectorCells();
    }

    @Override
    public double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        return VectorDense.dot(x, xOffset, y, yOffset, length);
    }

    @Override
    public void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        VectorDense.axpy(alpha, x, xOffset, y, yOffset, length);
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
        VectorDense.gemm(transposeA, transposeB, rows, cols, depth, a, aOffset, b, bOffset, c, cOffset);
    }

    @Override
    public void addRowTimesMatrix(
            double[] x, int xOffset, double[] a, int aOffset, int rows, int cols, double[] y, int yOffset) {
        VectorBoxes.addRowTimesMatrix(x, xOffset, a, aOffset, rows, cols, y, yOffset);
    }

    @Override
    public void exp(double[] x, double[] out, int from, int to) {
        VectorMath.exp(x, out, from, to);
    }

    @Override
    public void log(double[] x, double[] out, int from, int to) {
        VectorMath.log(x, out, from, to);
    }

    @Override
    public void gaussPairs(
            double[] points, double scale, int rowFrom, int rowTo, int colFrom, int colTo, double[] pairs, int offset) {
        VectorPairs.gaussPairs(points, scale, rowFrom, rowTo, colFrom, colTo, pairs, offset);
    }

    @Override
    public void gaussSums(
            double[] points,
            double scale,
            int rowFrom,
            int rowTo,
            int colFrom,
            int colTo,
            double[] pairs,
            int offset,
            double[] charges,
            double[] values,
            double[] slopes,
            double[] curves) {
        VectorGauss.gaussSums(
                points, scale, rowFrom, rowTo, colFrom, colTo, pairs, offset, charges, values, slopes, curves);
    }

    @Override
    public void boxMoments(
            int[] boxes, double[] offsets, double[] charges, int from, int to, int terms, double[] moments) {
        VectorBoxes.boxMoments(boxes, offsets, charges, from, to, terms, moments);
    }

    @Override
    public void boxPolynomials(
            int[] boxes, double[] offsets, int from, int to, int terms, double[] coefficients, double[] out) {
        VectorBoxes.boxPolynomials(boxes, offsets, from, to, terms, coefficients, out);
    }

    @Override
    public Matrix newMatrix(int rows, int cols) {
        return new HeapMatrix(rows, cols, new VectorDense());
    }
}
