package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.operator.Cells;

/** The size that the factors must be able to reach, which sets their prior and so the ridge. */
final class SignalSize {

    /** The median of so many cells is not an outlier's. */
    private static final int FEWEST_CELLS = 5;

    /** Lines of ordinary sizes leave the median of all the values in charge, since their RMS is within this of it. */
    private static final double ORDINARY = 2;

    private static final int SAMPLE = 4096;

    private SignalSize() {}

    /** The median of all the values overlooks a few large rows or columns, and the ridge would then remove them. */
    static double of(Evidence evidence, double[] values, double typical) {
        if (evidence.operator().cells().isEmpty()) {
            return typical;
        }
        Cells cells = evidence.cells();
        double byLine = Math.max(byLine(values, cells::row, cells.rows()), byLine(values, cells::col, cells.cols()));
        return Math.max(typical, byLine / ORDINARY);
    }

    /** Returns the RMS of the lines' MADs, or 0 where a sample leaves the lines too thin. */
    private static double byLine(double[] values, IntUnaryOperator lineOf, int lines) {
        int count = Math.min(values.length, SAMPLE);
        if (count < (long) FEWEST_CELLS * lines) {
            return 0;
        }
        double[] sizes = Arrays.stream(Sizes.positions(values.length, count))
                .boxed()
                .collect(Collectors.groupingBy(lineOf::applyAsInt, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(line -> line.size() >= FEWEST_CELLS)
                .mapToDouble(line -> Sizes.mad(line.size(), i -> values[line.get(i)]))
                .toArray();
        return Sizes.rms(sizes);
    }
}
