package org.rankfit.spi;

/**
 * The inner loops of every fit. A backend is one implementation of this interface.
 *
 * <p>Operations are stateless and single-threaded, and give the same bits for the same input, however warm the JVM
 * is. Callers check the arguments and run disjoint ranges on different threads. Matrices are row-major and tightly
 * packed. A range runs from {@code from} up to, but not including, {@code to}.
 */
public interface Kernels {

    /** Returns the backend's name, such as {@code vector}. */
    String name();

    /** Returns what the backend runs on, for people to read. */
    default String description() {
        return name();
    }

    /** Returns the loops of the sweep, which fits tables. By default they are plain Java. */
    default CellKernels cells() {
        return new CellKernels() {};
    }

    /** Returns Σ x[xOffset + i]·y[yOffset + i] over {@code length} terms. */
    double dot(double[] x, int xOffset, double[] y, int yOffset, int length);

    /** Adds {@code alpha}·x[xOffset + i] to y[yOffset + i] for {@code length} entries. */
    void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length);

    /**
     * Sets C = op(A)·op(B), where op transposes if asked to, C is {@code rows} × {@code cols} and the sum has
     * {@code depth} terms. C overlaps neither A nor B.
     */
    void gemm(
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
            int cOffset);

    /**
     * Adds xᵀA to y, for a matrix A so small that it stays in the cache. The {@code cols} entries of y overlap neither.
     */
    void addRowTimesMatrix(
            double[] x, int xOffset, double[] a, int aOffset, int rows, int cols, double[] y, int yOffset);

    /** Sets out[i] = exp(x[i]) over a range. The arrays may be the same. */
    void exp(double[] x, double[] out, int from, int to);

    /** Sets out[i] = log(x[i]) over a range of positive, finite, normal numbers. The arrays may be the same. */
    void log(double[] x, double[] out, int from, int to);

    /**
     * Writes k(d) = exp(−d²), where d = scale·(points[i] − points[j]), for each row i and each column j &gt; i. The
     * values go into {@code pairs} from {@code offset} on, row after row with no gaps, and each row has at least one
     * column. The points are finite and in ascending order, though d may overflow. A k(d) below 1e-280 may be written
     * as zero.
     */
    void gaussPairs(
            double[] points, double scale, int rowFrom, int rowTo, int colFrom, int colTo, double[] pairs, int offset);

    /**
     * Adds what the two points of each pair give each other, given the pairs that {@link #gaussPairs} wrote for the
     * same first eight arguments. It adds charges[j] times k(d), k′(d) and k″(d) to values[i], slopes[i] and curves[i],
     * and the same with i and j exchanged. {@code curves} is empty if it is not wanted.
     */
    void gaussSums(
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
            double[] curves);

    /**
     * Returns whether {@link #gaussSums} reads its {@code pairs}. A backend that would rather compute each exponential
     * again than fetch it says no. Callers may then skip {@link #gaussPairs} and pass any array.
     */
    default boolean readsGaussPairs() {
        return true;
    }

    /**
     * Adds charges[i]·offsets[i]<sup>a</sup> to moments[boxes[i]·terms + a], for each power a below {@code terms} and
     * a range of points. If {@code charges} is empty, they are all 1.
     */
    void boxMoments(int[] boxes, double[] offsets, double[] charges, int from, int to, int terms, double[] moments);

    /**
     * Sets out[i] = Σ coefficients[boxes[i]·terms + a]·offsets[i]<sup>a</sup>, over each power a below {@code terms},
     * for a range of points.
     */
    void boxPolynomials(
            int[] boxes, double[] offsets, int from, int to, int terms, double[] coefficients, double[] out);

    /**
     * Sets out[c] to the dot product of row {@code rowIndex[c]} of {@code left} and row {@code colIndex[c]} of
     * {@code right}, for a range of cells. Both matrices have {@code width} columns.
     */
    void sampledDots(
            int[] rowIndex, int[] colIndex, int from, int to, double[] left, double[] right, int width, double[] out);

    /**
     * Adds values[c] times row {@code sourceIndex[c]} of {@code source} to row {@code targetIndex[c]} of
     * {@code target}, for a range of cells. Both matrices have {@code width} columns.
     */
    void sparseTimesDense(
            int[] targetIndex,
            int[] sourceIndex,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            double[] target);

    /**
     * Sets residuals[c] to what {@link #sampledDots} gives less targets[c], for a range of cells, and adds the gradient
     * of half their sum of squares by {@code left} to {@code leftOut} and by {@code right} to {@code rightOut}. No
     * array is passed twice. A backend may override this to read each cell's rows only once.
     */
    default void sampledGradient(
            int[] rowIndex,
            int[] colIndex,
            double[] targets,
            int from,
            int to,
            double[] left,
            double[] right,
            int width,
            double[] residuals,
            double[] leftOut,
            double[] rightOut) {
        sampledDots(rowIndex, colIndex, from, to, left, right, width, residuals);
        axpy(-1, targets, from, residuals, from, to - from);
        sparseTimesDense(rowIndex, colIndex, residuals, from, to, right, width, leftOut);
        sparseTimesDense(colIndex, rowIndex, residuals, from, to, left, width, rightOut);
    }

    /**
     * Adds weights[c]·s sᵀ, where s is row {@code sourceIndex[c]} of {@code source}, to the {@code width} ×
     * {@code width} block number {@code targetIndex[c]} of {@code blocks}, for a range of cells. Only each block's
     * lower triangle, diagonal included, is meaningful afterwards.
     */
    void rowBlocks(
            int[] targetIndex,
            int[] sourceIndex,
            double[] weights,
            int from,
            int to,
            double[] source,
            int width,
            double[] blocks);

    /** Returns a matrix of zeros that this backend stores and multiplies. The caller closes it. */
    Matrix newMatrix(int rows, int cols);
}
