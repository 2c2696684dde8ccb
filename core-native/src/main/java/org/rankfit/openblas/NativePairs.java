package org.rankfit.openblas;

import java.util.List;

/** The exact kernel loss's sums over pairs, in C. */
final class NativePairs {

    private static final String PROPERTY = "org.rankfit.native.instructions";

    /** In the order of {@code enum rankfit_path}. */
    private static final List<String> PATHS = List.of("portable", "avx2", "avx512");

    private static final int NOT_BUILT = -1;

    /** At most about a millisecond's work, which is how long a call may hold up the garbage collector. */
    private static final int PAIRS_PER_CALL = 1 << 20;

    /** The C sums so many rows together. */
    private static final int ROW_GROUP = 64;

    private final int path;

    private NativePairs(int path) {
        this.path = path;
    }

    /**
     * Takes the widest instruction set that runs here, or the one that the property names.
     *
     * @throws IllegalStateException if the one named does not run
     */
    static NativePairs choose() {
        int widest = PairSumsLibrary.WHY_MISSING.isEmpty() ? PairSumsBinding.widestPath() : NOT_BUILT;
        String asked = System.getProperty(PROPERTY);
        if (asked == null) {
            return new NativePairs(widest);
        }
        List<String> usable = PATHS.subList(0, widest + 1);
        if (!usable.contains(asked)) {
            throw new IllegalStateException(PROPERTY + " is '" + asked + "', but "
                    + PairSumsLibrary.WHY_MISSING
                            .map(why -> "there is no C, as " + why)
                            .orElse("this processor runs only " + String.join(", ", usable)));
        }
        return new NativePairs(usable.indexOf(asked));
    }

    boolean isBuilt() {
        return path != NOT_BUILT;
    }

    String description() {
        return PairSumsLibrary.WHY_MISSING
                .map(why -> "no C for pair sums (" + why + ")")
                .orElseGet(() -> "C (" + PATHS.get(path) + ") for pair sums");
    }

    /** As {@link org.rankfit.spi.Kernels#gaussSums}, if {@link #isBuilt}. */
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
            PairSumsBinding.pairSums(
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
