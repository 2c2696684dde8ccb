package org.rankfit.openblas;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.rankfit.Backend;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;
import org.rankfit.spi.Matrix;

/**
 * The native backend as {@link Backend#auto} takes it: C for the loops over cells and the pair sums, and Java for the
 * rest. OpenBLAS takes longer to load than most fits take, and its dense algebra is no faster than the vector backend's.
 */
public sealed class CKernels implements Kernels permits NativeKernels {
    private final Kernels java = (Backend.vector().isUsable() ? Backend.vector() : Backend.scalar()).kernels();
    private final OptionalInt path;
    private final CellKernels cells;
    private final @Nullable NativePairs pairSums;

    /**
     * Loads the C.
     *
     * @throws IllegalStateException with the reason and the mend, if it does not load
     */
    public CKernels() {
        this(OptionalInt.of(CLibrary.path()));
    }

    /** Takes the C's path, if it was built. */
    CKernels(OptionalInt path) {
        this.path = path;
        cells = path.isPresent() ? new NativeCells(path.getAsInt()) : java.cells();
        pairSums = path.isPresent() ? new NativePairs(path.getAsInt()) : null;
    }

    @Override
    public String name() {
        return "native";
    }

    @Override
    public String description() {
        String inC = path.isPresent()
                ? "C (" + CLibrary.PATHS.get(path.getAsInt()) + ") for cells and pair sums"
                : "no C (" + CLibrary.WHY_MISSING.orElseThrow() + ")";
        return inC + "; the " + java.name() + " backend's Java for the rest";
    }

    @Override
    public CellKernels cells() {
        return cells;
    }

    @Override
    public double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        return java.dot(x, xOffset, y, yOffset, length);
    }

    @Override
    public void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        java.axpy(alpha, x, xOffset, y, yOffset, length);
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
        java.gemm(transposeA, transposeB, rows, cols, depth, a, aOffset, b, bOffset, c, cOffset);
    }

    @Override
    public void addRowTimesMatrix(
            double[] x, int xOffset, double[] a, int aOffset, int rows, int cols, double[] y, int yOffset) {
        java.addRowTimesMatrix(x, xOffset, a, aOffset, rows, cols, y, yOffset);
    }

    @Override
    public void exp(double[] x, double[] out, int from, int to) {
        java.exp(x, out, from, to);
    }

    @Override
    public void log(double[] x, double[] out, int from, int to) {
        java.log(x, out, from, to);
    }

    @Override
    public void gaussPairs(
            double[] points, double scale, int rowFrom, int rowTo, int colFrom, int colTo, double[] pairs, int offset) {
        java.gaussPairs(points, scale, rowFrom, rowTo, colFrom, colTo, pairs, offset);
    }

    @Override
    public boolean readsGaussPairs() {
        return pairSums == null && java.readsGaussPairs();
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
        if (pairSums != null) {
            pairSums.add(points, scale, rowFrom, rowTo, colFrom, colTo, charges, values, slopes, curves);
        } else {
            java.gaussSums(
                    points, scale, rowFrom, rowTo, colFrom, colTo, pairs, offset, charges, values, slopes, curves);
        }
    }

    @Override
    public void boxMoments(
            int[] boxes, double[] offsets, double[] charges, int from, int to, int terms, double[] moments) {
        java.boxMoments(boxes, offsets, charges, from, to, terms, moments);
    }

    @Override
    public void boxPolynomials(
            int[] boxes, double[] offsets, int from, int to, int terms, double[] coefficients, double[] out) {
        java.boxPolynomials(boxes, offsets, from, to, terms, coefficients, out);
    }

    @Override
    public Matrix newMatrix(int rows, int cols) {
        return java.newMatrix(rows, cols);
    }
}
