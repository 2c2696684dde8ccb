package org.rankfit.internal.kernels;

import org.rankfit.spi.Matrix;

/** The argument checks that every backend's {@link Matrix} needs. */
public final class MatrixChecks {

    private MatrixChecks() {}

    public static void shape(int rows, int cols) {
        if (rows < 1 || cols < 1) {
            throw new IllegalArgumentException("a matrix cannot be " + rows + " x " + cols);
        }
    }

    public static void row(Matrix matrix, int row, double[] values) {
        if (row < 0 || row >= matrix.rows()) {
            throw new IllegalArgumentException("row " + row + " is outside a matrix of " + matrix.rows() + " rows");
        }
        length(values, matrix.cols(), "columns");
    }

    /** Checks a product over a range of rows, with one vector as long as a row and one as long as a column. */
    public static void product(Matrix matrix, int fromRow, int toRow, double[] perColumn, double[] perRow) {
        if (fromRow < 0 || fromRow > toRow || toRow > matrix.rows()) {
            throw new IllegalArgumentException(
                    "rows " + fromRow + " to " + toRow + " are outside a matrix of " + matrix.rows() + " rows");
        }
        length(perColumn, matrix.cols(), "columns");
        length(perRow, matrix.rows(), "rows");
    }

    private static void length(double[] values, int expected, String of) {
        if (values.length != expected) {
            throw new IllegalArgumentException(values.length + " values were given for " + expected + " " + of);
        }
    }
}
