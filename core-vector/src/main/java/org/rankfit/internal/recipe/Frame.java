package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.operator.Cells;

/**
 * What stands between a table and its low-rank part while a descent fits that: y = sᵢ·sⱼ·(aᵢ + aⱼ + uᵢ·vⱼ), with noise in
 * proportion to sᵢ·sⱼ·σᵢ·σⱼ. A sweep has learned it, and it is held.
 *
 * @param isPlain whether there are no offsets and no spreads
 */
public record Frame(boolean isPlain, Margin rows, Margin cols) {

    /** The spread s, the offset a and the noise's scale σ of each row, or of each column, by slot. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Margin(double[] spread, double[] offset, double[] noise) {

        static Margin neutral(int size) {
            double[] ones = new double[size];
            Arrays.fill(ones, 1);
            return new Margin(ones, new double[size], ones);
        }

        /** The inverse of {@link #fold}. */
        static Margin unfolded(Factor folded, int shiftColumn, int spreadColumn, double unit) {
            double[] spread = new double[folded.rows()];
            double[] offset = new double[folded.rows()];
            Arrays.setAll(spread, slot -> folded.get(slot, spreadColumn));
            Arrays.setAll(offset, slot -> folded.get(slot, shiftColumn) / unit / spread[slot]);
            return new Margin(spread, offset, neutral(folded.rows()).noise);
        }

        /** Returns [s·x, s·a, s] for each row x of a factor, or with the last two swapped. */
        Factor fold(Factor factor, boolean swapped) {
            int rank = factor.rank();
            Factor folded = factor.withRank(rank + 2).scaleRows(slot -> spread[slot]);
            for (int slot = 0; slot < factor.rows(); slot++) {
                folded.set(slot, swapped ? rank + 1 : rank, spread[slot] * offset[slot]);
                folded.set(slot, swapped ? rank : rank + 1, spread[slot]);
            }
            return folded;
        }

        /** Returns some scales of the noise in the values' own units. */
        double[] timesSpread(double[] scales) {
            return IntStream.range(0, spread.length)
                    .mapToDouble(slot -> spread[slot] * scales[slot])
                    .toArray();
        }
    }

    public static Frame plain(int rows, int cols) {
        return new Frame(true, Margin.neutral(rows), Margin.neutral(cols));
    }

    /**
     * Returns the frame that was folded into a model's factors, beyond their first {@code rank} columns.
     *
     * @param unit what the values are divided by
     */
    public static Frame unfolded(Factor left, Factor right, int rank, double unit) {
        return left.rank() == rank
                ? plain(left.rows(), right.rows())
                : new Frame(
                        false,
                        Margin.unfolded(left, rank, rank + 1, unit),
                        Margin.unfolded(right, rank + 1, rank, unit));
    }

    /** Returns whether some rows or columns count for more than others. */
    public boolean weighs() {
        return DoubleStream.concat(Arrays.stream(rows.noise), Arrays.stream(cols.noise))
                .anyMatch(scale -> scale != 1);
    }

    /** Returns the measurements as the low-rank part must fit them. */
    public Evidence apply(Evidence raw) {
        if (isPlain && !weighs()) {
            return raw;
        }
        Cells cells = raw.cells();
        double[] values = isPlain ? raw.values() : new double[raw.size()];
        double[] weights = new double[values.length];
        for (int cell = 0; cell < values.length; cell++) {
            int row = cells.row(cell);
            int col = cells.col(cell);
            if (!isPlain) {
                values[cell] = raw.values()[cell] / (rows.spread[row] * cols.spread[col])
                        - rows.offset[row]
                        - cols.offset[col];
            }
            double noise = rows.noise[row] * cols.noise[col];
            weights[cell] = raw.weight(cell) / (noise * noise);
        }
        return raw.with(values, weighs() ? weights : raw.weights());
    }

    public Frame withNoise(double[] rowNoise, double[] colNoise) {
        return new Frame(
                isPlain,
                new Margin(rows.spread, rows.offset, rowNoise),
                new Margin(cols.spread, cols.offset, colNoise));
    }

    /** Returns the left factor of the whole model, which is U itself if the model is plain. */
    Factor foldLeft(Factor left) {
        return isPlain ? left : rows.fold(left, false);
    }

    Factor foldRight(Factor right) {
        return isPlain ? right : cols.fold(right, true);
    }
}
