package org.rankfit.spi;

/**
 * The inner loops of every fit. A backend is one implementation of this interface: it writes the eleven
 * abstract methods, and may supply faster {@linkplain #cells loops over cells}.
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

    /** Returns the loops over a matrix's measured cells. By default they are plain Java. */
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

    /** Adds xᵀA to y, for a matrix A so small that it stays in the cache. The {@code cols} entries of y overlap neither. */
    default void addRowTimesMatrix(
            double[] x, int xOffset, double[] a, int aOffset, int rows, int cols, double[] y, int yOffset) {
        for (int row = 0; row < rows; row++) {
            axpy(x[xOffset + row], a, aOffset + row * cols, y, yOffset, cols);
        }
    }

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

    /** Returns a matrix of zeros that this backend stores and multiplies. The caller closes it. */
    Matrix newMatrix(int rows, int cols);
}
