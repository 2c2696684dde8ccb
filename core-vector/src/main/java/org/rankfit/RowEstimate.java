package org.rankfit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.predict.Intervals;
import org.rankfit.internal.predict.NewRow;
import org.rankfit.internal.predict.TopLists;

/** What a {@link Fit} says of a row that it never saw: all that it says of its own rows. It is immutable. */
public final class RowEstimate {
    private final Model model;
    private final Supplier<Intervals> intervals;
    private final TopLists topLists;
    private final double[] values;
    private final NewRow row;

    RowEstimate(Model model, Supplier<Intervals> intervals, TopLists topLists, double[] values, NewRow row) {
        this.topLists = topLists;
        this.model = model;
        this.intervals = intervals;
        this.values = values;
        this.row = row;
    }

    /** Returns the estimate of every cell, as {@link Fit#predictRow} does. */
    public double[] estimates() {
        return IntStream.range(0, values.length).mapToDouble(this::estimate).toArray();
    }

    /** Returns the best of the columns that pass a test, as {@link Fit#bestCols(int, int, IntPredicate)} does. */
    public int[] bestCols(int count, IntPredicate allowed) {
        return topLists.of(row, Arguments.atLeast("the number of columns", count, 0), allowed);
    }

    /** Returns the row with its gaps filled, as by {@link Fit#fill}. */
    public double[] filled() {
        return replacing(col -> Double.isNaN(values[col]));
    }

    /** Returns the row with its gaps filled and its outliers replaced. */
    public double[] cleaned() {
        return replacing(col -> Double.isNaN(values[col]) || score(col) > 0);
    }

    /**
     * Returns the range that a new measurement of a cell falls in, with a probability such as 0.9.
     *
     * @throws IllegalArgumentException as {@link Fit#interval(int, int, double)} does
     */
    public Interval interval(int col, double level) {
        int slot = slot(Arguments.index("col", col, values.length));
        return Interval.of(intervals.get().ofNewRow(row, slot, Arguments.level(level)));
    }

    /** Returns the row's values that the noise does not explain, the most surprising first. Their row is 0. */
    public List<Outlier> outliers() {
        int[] cols = IntStream.range(0, values.length)
                .filter(col -> score(col) > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(col -> -score(col)))
                .mapToInt(col -> col)
                .toArray();
        Outliers all = new Outliers(
                cols,
                new int[cols.length],
                cols,
                Arrays.stream(cols).mapToDouble(col -> values[col]).toArray(),
                Arrays.stream(cols).mapToDouble(this::estimate).toArray(),
                Arrays.stream(cols).mapToDouble(this::score).toArray());
        return Outlier.listOf(all);
    }

    /** Returns the row that it would have in {@link Fit#leftFactor}. */
    public double[] factor() {
        return row.factor().clone();
    }

    private double[] replacing(IntPredicate replaced) {
        return IntStream.range(0, values.length)
                .mapToDouble(col -> replaced.test(col) ? model.asMeasured(slot(col), estimate(col)) : values[col])
                .toArray();
    }

    private double estimate(int col) {
        int slot = slot(col);
        return slot < 0
                ? model.value(slot, model.linear(slot, model.entry(row.factor(), slot)))
                : model.value(slot, row.estimates());
    }

    private double score(int col) {
        return slot(col) < 0 ? 0 : row.scores()[slot(col)];
    }

    private int slot(int col) {
        return model.cols().axis().slotOf(col);
    }
}
