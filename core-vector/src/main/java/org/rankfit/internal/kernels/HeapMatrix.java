package org.rankfit.internal.kernels;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankfit.spi.Matrix;

/** A dense matrix on the Java heap, one array to a row, so that its size is not bound by an array's. */
final class HeapMatrix implements Matrix {

    /** A backend's products over a range of rows. */
    interface Products {
        void multiply(double[][] rows, int fromRow, int toRow, double[] x, double[] out);

        /** Adds to {@code out}. */
        void multiplyTransposed(double[][] rows, int fromRow, int toRow, double[] y, double[] out);
    }

    private final int rows;
    private final int cols;
    private final Products products;
    private volatile double @Nullable [][] entries;

    HeapMatrix(int rows, int cols, Products products) {
        MatrixChecks.shape(rows, cols);
        Heap.require(8.0 * rows * cols, "a " + rows + " x " + cols + " matrix");
        this.rows = rows;
        this.cols = cols;
        this.products = products;
        this.entries = new double[rows][cols];
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int cols() {
        return cols;
    }

    @Override
    public void setRow(int row, double[] values) {
        MatrixChecks.row(this, row, values);
        System.arraycopy(values, 0, open()[row], 0, cols);
    }

    @Override
    public void multiply(int fromRow, int toRow, double[] x, double[] out) {
        MatrixChecks.product(this, fromRow, toRow, x, out);
        products.multiply(open(), fromRow, toRow, x, out);
    }

    @Override
    public void multiplyTransposed(int fromRow, int toRow, double[] y, double[] out) {
        MatrixChecks.product(this, fromRow, toRow, out, y);
        double[][] open = open();
        Arrays.fill(out, 0);
        products.multiplyTransposed(open, fromRow, toRow, y, out);
    }

    @Override
    public void close() {
        entries = null;
    }

    private double[][] open() {
        double[][] open = entries;
        if (open == null) {
            throw new IllegalStateException("the matrix is closed");
        }
        return open;
    }
}
