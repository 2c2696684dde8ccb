package org.rankfit.internal.sweep;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.partitions.Roster;
import org.rankfit.internal.partitions.Sum;

/** The clicked cells of a matrix, each once, by row and by column. */
public final class ClickCells implements Serializable {
    final Shard byRow;
    final Shard byCol;

    /** The confidence in each cell, in the order of {@link #byRow}. */
    final float[] ofRows;

    final float[] ofCols;

    private Roster rowRoster;
    private Roster colRoster;

    /** How many rows, columns and clicks there are, and the sum of the clicks' confidences. */
    public record Size(long rows, long cols, long clicks, double confidence) implements Sum<Size> {
        @Override
        public Size plus(Size other) {
            return new Size(rows + other.rows, cols + other.cols, clicks + other.clicks, confidence + other.confidence);
        }
    }

    private ClickCells(Shard byRow, float[] ofRows, int cols) {
        this.byRow = byRow;
        this.ofRows = ofRows;
        int[] counts = new int[cols];
        for (int col : byRow.other()) {
            counts[col]++;
        }
        byCol = Shard.of(counts);
        rowRoster = Roster.whole(byRow.counts());
        colRoster = Roster.whole(counts);
        ofCols = new float[ofRows.length];
        int[] next = byCol.start().clone();
        for (int row = 0; row < byRow.lines(); row++) {
            for (int cell = byRow.start()[row]; cell < byRow.start()[row + 1]; cell++) {
                int place = next[byRow.other()[cell]]++;
                byCol.other()[place] = row;
                ofCols[place] = ofRows[cell];
            }
        }
    }

    /** Returns a measurement's count over the typical one, which brings it within single precision. */
    public static double count(double value, double typical, double weight) {
        return value == 0 ? 0 : Math.max(Float.MIN_NORMAL, Math.min(value / typical * weight, Float.MAX_VALUE));
    }

    /** Takes each measurement's count. Repeats of a cell add up, and a cell whose sum is 0 is left out. */
    public static ClickCells of(Cells cells, IntToDoubleFunction count) {
        Observations sorted = new Observations(cells, count, null);
        Shard shard = sorted.byRow;
        for (int row = 0; row < shard.lines(); row++) {
            for (int cell = shard.start()[row] + 1; cell < shard.start()[row + 1]; cell++) {
                if (shard.other()[cell] == shard.other()[cell - 1]) {
                    sorted.values[cell] = Math.min(sorted.values[cell] + sorted.values[cell - 1], Float.MAX_VALUE);
                    sorted.values[cell - 1] = 0;
                }
            }
        }
        return keeping(shard, sorted.values, cells.cols(), cell -> sorted.values[cell] > 0);
    }

    /** Returns the cells that pass a test of their {@linkplain #first position}. */
    public ClickCells keeping(IntPredicate test) {
        return keeping(byRow, ofRows, cols(), test).among(rowRoster, colRoster);
    }

    /** Makes these cells one partition of several, and returns them. */
    public ClickCells among(Roster rows, Roster cols) {
        rowRoster = rows;
        colRoster = cols;
        return this;
    }

    public Roster rowRoster() {
        return rowRoster;
    }

    public Roster colRoster() {
        return colRoster;
    }

    public Size measure() {
        double confidence = 0;
        for (float each : ofRows) {
            confidence += each;
        }
        return new Size(rows(), colRoster.owned(), size(), confidence);
    }

    /** Returns the median of the cells' numbers. */
    public double median() {
        return Sizes.median(Sizes.sample(size(), cell -> ofRows[cell]));
    }

    /** Replaces each cell's number by a function of it. */
    public void replace(DoubleUnaryOperator function) {
        for (int cell = 0; cell < ofRows.length; cell++) {
            ofRows[cell] = (float) function.applyAsDouble(ofRows[cell]);
            ofCols[cell] = (float) function.applyAsDouble(ofCols[cell]);
        }
    }

    public int rows() {
        return byRow.lines();
    }

    public int cols() {
        return byCol.lines();
    }

    public int size() {
        return ofRows.length;
    }

    /** Returns the position of a row's first cell. Its others follow, and then the next row's. */
    public int first(int row) {
        return byRow.start()[row];
    }

    public int col(int position) {
        return byRow.other()[position];
    }

    /** Returns the ids of a row's columns, by position. */
    public long[] colIds(int row) {
        long[] ids = new long[byRow.count(row)];
        Arrays.setAll(ids, k -> colRoster.id(col(first(row) + k)));
        return ids;
    }

    /** Returns the positions of a row's cells in the order of their columns' ids, which is the same in any partition. */
    public int[] positionsById(int row) {
        return IntStream.range(first(row), first(row + 1))
                .boxed()
                .sorted(Comparator.comparingLong(position -> colRoster.id(col(position))))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    public int[] rowCounts() {
        return byRow.counts();
    }

    public int[] colCounts() {
        return byCol.counts();
    }

    private static ClickCells keeping(Shard shard, float[] values, int cols, IntPredicate test) {
        int[] start = new int[shard.lines() + 1];
        int[] other = new int[values.length];
        float[] kept = new float[values.length];
        int size = 0;
        for (int row = 0; row < shard.lines(); row++) {
            for (int cell = shard.start()[row]; cell < shard.start()[row + 1]; cell++) {
                if (test.test(cell)) {
                    other[size] = shard.other()[cell];
                    kept[size++] = values[cell];
                }
            }
            start[row + 1] = size;
        }
        return new ClickCells(new Shard(start, Arrays.copyOf(other, size)), Arrays.copyOf(kept, size), cols);
    }
}
