package org.rankfit.internal.family;

import java.util.Arrays;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.recipe.Evidence;

/**
 * What stands between a table and its low-rank part: y = cᵢ + cⱼ + sᵢ·sⱼ·(aᵢ + aⱼ + uᵢ·vⱼ), with noise in proportion to
 * sᵢ·sⱼ·σᵢ·σⱼ. At most one of the two margins has centres and spreads.
 */
public record Frame(Scaling scaling, Margin rows, Margin cols) {

    /** Offsets heed a residual up to so many times the typical one. */
    private static final double OFFSET_REACH = 2;

    private static final int OFFSET_SWEEPS = 4;

    /**
     * Returns the frame that was folded into a model's factors, beyond their first {@code rank} columns.
     *
     * @param unit what the values are divided by
     */
    public static Frame unfolded(Factor left, Factor right, int rank, double unit) {
        return left.rank() == rank
                ? new Frame(Scaling.PLAIN, Margin.neutral(left.rows()), Margin.neutral(right.rows()))
                : new Frame(
                        Scaling.OFFSETS,
                        Margin.unfolded(left, rank, rank + 1, unit),
                        Margin.unfolded(right, rank + 1, rank, unit));
    }

    /** Returns whether some rows or columns count for more than others. */
    public boolean weighs() {
        return rows.weighs() || cols.weighs();
    }

    /** Returns the measurements as the low-rank part must fit them. */
    public Evidence apply(Evidence raw) {
        if (scaling == Scaling.PLAIN && !weighs()) {
            return raw;
        }
        Cells cells = raw.cells();
        double[] values = scaling == Scaling.PLAIN ? raw.values() : new double[raw.size()];
        double[] weights = new double[values.length];
        for (int cell = 0; cell < values.length; cell++) {
            int row = cells.row(cell);
            int col = cells.col(cell);
            if (scaling != Scaling.PLAIN) {
                double centred = raw.values()[cell] - rows.centre()[row] - cols.centre()[col];
                values[cell] =
                        centred / (rows.spread()[row] * cols.spread()[col]) - rows.offset()[row] - cols.offset()[col];
            }
            double noise = rows.noise()[row] * cols.noise()[col];
            weights[cell] = raw.weight(cell) / (noise * noise);
        }
        return raw.with(values, weighs() ? weights : raw.weights());
    }

    /** Returns this frame with robust offsets for the rows and the columns, fitted as if there were nothing else. */
    Frame withOffsetsOf(Evidence raw) {
        Frame frame = this;
        Cells cells = raw.cells();
        for (int step = 0; step < 2 * OFFSET_SWEEPS; step++) {
            double[] left = frame.apply(raw).values();
            double size = Sizes.typical(left);
            double reach = OFFSET_REACH * size;
            double[] slopes =
                    Arrays.stream(left).map(value -> -Sizes.clip(value, reach)).toArray();
            frame = step % 2 == 0
                    ? new Frame(
                            scaling,
                            rows.withOffset(new Effects(frame.rows.offset(), cells::row, slopes, size * size).values()),
                            frame.cols)
                    : new Frame(
                            scaling,
                            frame.rows,
                            cols.withOffset(
                                    new Effects(frame.cols.offset(), cells::col, slopes, size * size).values()));
        }
        return frame;
    }

    public Frame withNoise(double[] rowNoise, double[] colNoise) {
        return new Frame(scaling, rows.withNoise(rowNoise), cols.withNoise(colNoise));
    }

    /** Returns the left factor of the whole model, which is U itself if the model is plain. */
    Factor foldLeft(Factor left) {
        return scaling == Scaling.PLAIN ? left : rows.fold(left, false);
    }

    Factor foldRight(Factor right) {
        return scaling == Scaling.PLAIN ? right : cols.fold(right, true);
    }
}
