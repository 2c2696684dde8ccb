package org.rankfit.spi;

/**
 * A dense matrix in a backend's own storage, which may hold more than 2³¹ entries. Fill it once, row by row; after
 * that any number of threads may multiply by it. Wrong sizes throw {@link IllegalArgumentException}, and any use of
 * its entries after {@link #close} throws {@link IllegalStateException}.
 */
public interface Matrix extends AutoCloseable {

    /** Returns the number of rows. */
    int rows();

    /** Returns the number of columns. */
    int cols();

    /** Copies {@link #cols} values into a row. */
    void setRow(int row, double[] values);

    /** Sets out[i] to the dot product of row i and {@code x}, for {@code fromRow} ≤ i &lt; {@code toRow}. */
    void multiply(int fromRow, int toRow, double[] x, double[] out);

    /** Sets {@code out} to the sum of y[i] times row i, over {@code fromRow} ≤ i &lt; {@code toRow}. */
    void multiplyTransposed(int fromRow, int toRow, double[] y, double[] out);

    /** Releases the storage. Closing twice does no harm. */
    @Override
    void close();
}
