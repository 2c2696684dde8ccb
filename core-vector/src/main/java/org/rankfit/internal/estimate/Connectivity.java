package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.operator.Cells;

/**
 * Tells scattered cells from cells that link only near rows and columns, as short distances or a band do. A walk from row
 * to column to row forgets its start in a step or two on scattered cells, and only slowly along a chain, where errors add up.
 */
final class Connectivity {
    /** Larger tables are not examined, since each step is a pass over their cells. */
    private static final int MOST_CELLS = 50_000;

    private static final int STEPS = 12;

    /** A chain's second singular value is above this, and so many times what scattered cells would give. */
    private static final double SLOW = 0.75;

    private static final double BEYOND_CHANCE = 1.3;

    private Connectivity() {}

    static boolean isChained(Cells cells) {
        int count = cells.measurements();
        if (count > MOST_CELLS || count > SLOW * cells.rows() * cells.cols()) {
            return false;
        }
        int[] rowCounts = cells.rowCounts();
        int[] colCounts = cells.colCounts();
        double[] ofCols =
                Factor.random(cells.cols(), 1, new SplittableRandom(0)).values();
        double shrink = 0;
        for (int step = 0; step < STEPS; step++) {
            normalise(ofCols, colCounts, count);
            double[] ofRows = new double[cells.rows()];
            for (int cell = 0; cell < count; cell++) {
                ofRows[cells.row(cell)] += ofCols[cells.col(cell)] / rowCounts[cells.row(cell)];
            }
            Arrays.fill(ofCols, 0);
            for (int cell = 0; cell < count; cell++) {
                ofCols[cells.col(cell)] += ofRows[cells.row(cell)] / colCounts[cells.col(cell)];
            }
            shrink = Math.sqrt(normalise(ofCols, colCounts, count));
        }
        double chance = Math.sqrt((double) cells.rows() / count) + Math.sqrt((double) cells.cols() / count);
        return shrink > Math.max(SLOW, BEYOND_CHANCE * chance);
    }

    /** Takes off the mean over the cells, which a walk never forgets, and returns the size that it then divides by. */
    private static double normalise(double[] values, int[] counts, int total) {
        double mean = IntStream.range(0, values.length)
                        .mapToDouble(i -> values[i] * counts[i])
                        .sum()
                / total;
        double size = Math.sqrt(IntStream.range(0, values.length)
                        .mapToDouble(i -> (values[i] - mean) * (values[i] - mean) * counts[i])
                        .sum()
                / total);
        Arrays.setAll(values, i -> (values[i] - mean) / (size + Double.MIN_NORMAL));
        return size;
    }
}
