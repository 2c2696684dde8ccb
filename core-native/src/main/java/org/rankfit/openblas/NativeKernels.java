package org.rankfit.openblas;

import org.rankfit.Backend;
import org.rankfit.openblas.BlasGemm.Operand;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;
import org.rankfit.spi.Matrix;

/**
 * The backend on OpenBLAS. The pair sums are in C where that was built, and the other kernels that BLAS lacks are
 * Java's.
 */
public final class NativeKernels implements Kernels {

    /** Java finishes fewer multiplications than this in the time that it takes to reach OpenBLAS and come back. */
    private static final int FEWEST_FOR_BLAS = 512;

    private final Kernels shared = Backend.auto().kernels();
    private final String library;
    private final NativePairs pairSums;

    /**
     * Loads the native libraries. {@link java.util.ServiceLoader} calls this.
     *
     * @throws IllegalStateException with the reason and the mend, if they do not load
     */
    public NativeKernels() {
        library = OpenBlas.load();
        pairSums = NativePairs.choose();
    }

    @Override
    public String name() {
        return "native";
    }

    @Override
    public String description() {
        return library + " for dot, axpy, gemm and dense operators; " + pairSums.description() + "; the "
                + shared.name() + " backend's Java for the rest";
    }

    @Override
    public CellKernels cells() {
        return shared.cells();
    }

    @Override
    public double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        Bounds.check("x", x, xOffset, length);
        Bounds.check("y", y, yOffset, length);
        return length < FEWEST_FOR_BLAS
                ? shared.dot(x, xOffset, y, yOffset, length)
                : BlasVectors.dot(x, xOffset, y, yOffset, length);
    }

    @Override
    public void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        Bounds.check("x", x, xOffset, length);
        Bounds.check("y", y, yOffset, length);
        if (length < FEWEST_FOR_BLAS) {
            shared.axpy(alpha, x, xOffset, y, yOffset, length);
        } else {
            BlasVectors.axpy(alpha, x, xOffset, y, yOffset, length);
        }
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
        if (rows < 0 || cols < 0 || depth < 0) {
            throw new IllegalArgumentException("a product cannot be " + rows + " x " + cols + " with depth " + depth);
        }
        Bounds.check("A", a, aOffset, (long) rows * depth);
        Bounds.check("B", b, bOffset, (long) depth * cols);
        Bounds.check("C", c, cOffset, (long) rows * cols);
        if ((long) rows * cols * depth < FEWEST_FOR_BLAS) {
            shared.gemm(transposeA, transposeB, rows, cols, depth, a, aOffset, b, bOffset, c, cOffset);
        } else {
            BlasGemm.multiply(
                    new Operand(a, aOffset, rows, depth, transposeA),
                    new Operand(b, bOffset, depth, cols, transposeB),
                    c,
                    cOffset);
        }
    }

    @Override
    public void addRowTimesMatrix(
            double[] x, int xOffset, double[] a, int aOffset, int rows, int cols, double[] y, int yOffset) {
        shared.addRowTimesMatrix(x, xOffset, a, aOffset, rows, cols, y, yOffset);
    }

    @Override
    public void exp(double[] x, double[] out, int from, int to) {
        shared.exp(x, out, from, to);
    }

    @Override
    public void log(double[] x, double[] out, int from, int to) {
        shared.log(x, out, from, to);
    }

    @Override
    public void gaussPairs(
            double[] points, double scale, int rowFrom, int rowTo, int colFrom, int colTo, double[] pairs, int offset) {
        shared.gaussPairs(points, scale, rowFrom, rowTo, colFrom, colTo, pairs, offset);
    }

    @Override
    public boolean readsGaussPairs() {
        return !pairSums.isBuilt() && shared.readsGaussPairs();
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
        if (pairSums.isBuilt()) {
            pairSums.add(points, scale, rowFrom, rowTo, colFrom, colTo, charges, values, slopes, curves);
        } else {
            shared.gaussSums(
                    points, scale, rowFrom, rowTo, colFrom, colTo, pairs, offset, charges, values, slopes, curves);
        }
    }

    @Override
    public void boxMoments(
            int[] boxes, double[] offsets, double[] charges, int from, int to, int terms, double[] moments) {
        shared.boxMoments(boxes, offsets, charges, from, to, terms, moments);
    }

    @Override
    public void boxPolynomials(
            int[] boxes, double[] offsets, int from, int to, int terms, double[] coefficients, double[] out) {
        shared.boxPolynomials(boxes, offsets, from, to, terms, coefficients, out);
    }

    @Override
    public Matrix newMatrix(int rows, int cols) {
        return new NativeMatrix(rows, cols);
    }
}
