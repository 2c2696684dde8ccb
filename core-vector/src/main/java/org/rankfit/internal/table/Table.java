package org.rankfit.internal.table;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.operator.Cells;

/**
 * The cells that a sweep fits: all of a problem's, or some rows of them.
 *
 * @param weights relative to the typical one, unless they count repeats
 * @param typicalWeight what they were divided by
 */
@SuppressWarnings("ArrayRecordComponent")
record Table(Cells cells, double[] values, double @Nullable [] weights, double typicalWeight) {
    /** Weights further than this from the typical one are taken at that, so that they fit single precision. */
    private static final double WIDEST = 1e12;

    /** So many cells tell models apart, so long as each column keeps so many. */
    private static final double SAMPLE = 30_000;

    private static final double CELLS_PER_COLUMN = 64;

    static Table of(Data data, boolean weightsCount) {
        double[] given = data.weights();
        if (given == null) {
            return new Table(data.cells(), data.values(), null, 1);
        }
        double typical = weightsCount ? 1 : Sizes.typical(given) / Sizes.DEVIATION_PER_MEDIAN;
        double[] weights = Arrays.stream(given)
                .map(weight -> Math.max(1 / WIDEST, Math.min(weight / typical, WIDEST)))
                .toArray();
        return new Table(data.cells(), data.values(), weights, typical);
    }

    double weight(int cell) {
        return weights == null ? 1 : weights[cell];
    }

    /** Returns scattered rows with all their cells, or this table if that would save little. */
    Table sample() {
        double share = Math.max(SAMPLE, CELLS_PER_COLUMN * cells.cols()) / values.length;
        if (share > 0.5) {
            return this;
        }
        Cells part = cells.share(share, 1);
        return new Table(
                part, part.inOwnOrder(values), weights == null ? null : part.inOwnOrder(weights), typicalWeight);
    }
}
