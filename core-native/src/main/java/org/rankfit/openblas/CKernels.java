package org.rankfit.openblas;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.rankfit.Backend;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;
import org.rankfit.spi.Matrix;

/**
 * The native backend as {@link Backend#auto} takes it: C for the loops over cells and the pair sums, and Java for the
 * rest. OpenBLAS takes longer to load than its dense algebra would save in most fits.
 */
public sealed class CKernels implements Kernels permits NativeKernels {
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
        cells = path.isPresent() ? new NativeCells(path.getAsInt()) : Java.KERNELS.cells();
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
        return inC + "; the " + Java.KERNELS.name() + " backend's Java for the rest";
    }

    @Override
    public CellKernels cells() {
        return cells;
    }

    @Override
    public double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        return Java.KERNELS.dot(x, xOffset, y, yOffset, length);
    }

    @Override
    public void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        Java.KERNELS.axpy(alpha, x, xOffset, y, yOffset, length);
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
        Java.KERNELS.gemm(transposeA, transposeB, rows, cols, depth, a, aOffset, b, bOffset, c, cOffset);
    }

    @Override
    public void addRowTimesMatrix(
            double[] x, int xOffset, double[] a, int aOffset, int rows, int cols, double[] y, int yOffset) {
        Java.KERNELS.addRowTimesMatrix(x, xOffset, a, aOffset, rows, cols, y, yOffset);
    }

    @Override
    public void exp(double[] x, double[] out, int from, int to) {
        Java.KERNELS.exp(x, out, from, to);
    }

    @Override
    public void log(double[] x, double[] out, int from, int to) {
        Java.KERNELS.log(x, out, from, to);
    }

    @Override
    public void gaussPairs(
            double[] points, double scale, int rowFrom, int rowTo, int colFrom, int colTo, double[] pairs, int offset) {
        Java.KERNELS.gaussPairs(points, scale, rowFrom, rowTo, colFrom, colTo, pairs, offset);
    }

    @Override
    public boolean readsGaussPairs() {
        return pairSums == null && Java.KERNELS.readsGaussPairs();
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
            Java.KERNELS.gaussSums(
                    points, scale, rowFrom, rowTo, colFrom, colTo, pairs, offset, charges, values, slopes, curves);
        }
    }

    @Override
    public void boxMoments(
            int[] boxes, double[] offsets, double[] charges, int from, int to, int terms, double[] moments) {
        Java.KERNELS.boxMoments(boxes, offsets, charges, from, to, terms, moments);
    }

    @Override
    public void boxPolynomials(
            int[] boxes, double[] offsets, int from, int to, int terms, double[] coefficients, double[] out) {
        Java.KERNELS.boxPolynomials(boxes, offsets, from, to, terms, coefficients, out);
    }

    @Override
    public Matrix newMatrix(int rows, int cols) {
        return Java.KERNELS.newMatrix(rows, cols);
    }

    /** A class of its own, since a fit that stays in the C need not wait for the Vector API to load. */
    private static final class Java {
        static final Kernels KERNELS = (Backend.vector().isUsable() ? Backend.vector() : Backend.scalar()).kernels();
    }
}
