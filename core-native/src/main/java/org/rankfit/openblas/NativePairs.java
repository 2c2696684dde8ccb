package org.rankfit.openblas;

/** The exact kernel loss's sums over pairs, in C. */
final class NativePairs {

    /** At most about a millisecond's work, which is how long a call may hold up the garbage collector. */
    private static final int PAIRS_PER_CALL = 1 << 20;

    /** The C sums so many rows together. */
    private static final int ROW_GROUP = 64;

    private final int path;

    NativePairs(int path) {
        this.path = path;
    }

    /** As {@link org.rankfit.spi.Kernels#gaussSums}. */
    void add(
            double[] points,
            double scale,
            int rowFrom,
            int rowTo,
            int colFrom,
            int colTo,
            double[] charges,
            double[] values,
            double[] slopes,
            double[] curves) {
        check("points", points, rowFrom, rowTo, colFrom, colTo);
        check("charges", charges, rowFrom, rowTo, colFrom, colTo);
        check("values", values, rowFrom, rowTo, colFrom, colTo);
        check("slopes", slopes, rowFrom, rowTo, colFrom, colTo);
        if (curves.length > 0) {
            check("curves", curves, rowFrom, rowTo, colFrom, colTo);
        }
        int strip = ROW_GROUP * (1 + PAIRS_PER_CALL / ROW_GROUP / Math.max(1, colTo - colFrom));
        for (int row = rowFrom, count; row < rowTo; row += count) {
            count = Math.min(strip, rowTo - row);
            CLibrary.pairSums(
                    path,
                    points,
                    scale,
                    row,
                    row + count,
                    colFrom,
                    colTo,
                    charges,
                    values,
                    slopes,
                    curves.length > 0 ? curves : null);
        }
    }

    private static void check(String name, double[] array, int rowFrom, int rowTo, int colFrom, int colTo) {
        Bounds.check(name, array, rowFrom, (long) rowTo - rowFrom);
        Bounds.check(name, array, colFrom, (long) colTo - colFrom);
    }
}
