package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Series;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.time.Clock;
import org.rankfit.internal.time.Outline;
import org.rankfit.internal.time.Periods;
import org.rankfit.internal.time.Readings;
import org.rankfit.internal.time.Warp;

/** A fitted table seen as series in time, with the kinds and limits that the sweep gives it. */
final class Panel {
    private final Data data;
    private final Table table;
    private final Model model;
    private final boolean ofRows;
    private final Clock clock;
    private final Axis axis;
    private final Columns columns;

    /** The place among the series of each slot's first, and then their number. */
    private final int[] first;

    /** The series, their values on the model's scale, and their cycles. */
    @SuppressWarnings("ArrayRecordComponent")
    record Scaled(List<Series> series, Readings readings, int[] periods) {}

    Panel(Data data, Model model, boolean ofRows, Clock clock) {
        this.data = data;
        table = Table.of(data, false);
        this.model = model;
        this.ofRows = ofRows;
        this.clock = clock;
        axis = ofRows ? data.cols() : data.rows();
        columns = ofRows && !model.columns().isShared()
                ? model.columns()
                : Columns.shared(common(model.columns()), axis.slots());
        first = new int[axis.slots() + 1];
        for (int slot = 0; slot < axis.slots(); slot++) {
            Column column = columns.get(slot);
            first[slot + 1] = first[slot] + (column.kind() == Kind.CATEGORY ? column.entries() - 1 : 1);
        }
    }

    /** Returns the number of series. */
    int size() {
        return first[axis.slots()];
    }

    /** Returns the place among the series of a measurement's first, or −1. */
    int place(int cell) {
        int slot = slot(cell);
        return first[slot] < first[slot + 1] ? first[slot] : -1;
    }

    int step(int cell) {
        Cells cells = data.cells();
        return clock.steps()[
                ofRows ? data.rows().indexOfSlot(cells.row(cell)) : data.cols().indexOfSlot(cells.col(cell))];
    }

    /** Returns what a measurement's error is multiplied by. Only a weight below the typical one adds to a process's noise. */
    double sharpness(int cell) {
        return Math.sqrt(Math.min(table.weight(cell), 1));
    }

    /** Finds the cycles, unless they are given, and then each series' scale. */
    Scaled scale(int @Nullable [] given, Workers workers) {
        double[][] values = new double[size()][clock.length()];
        float[][] weights = new float[size()][clock.length()];
        gather(values, weights);
        int[] periods = given != null ? given : Periods.of(values, workers);
        int[] slots = new int[size()];
        IntStream.range(0, axis.slots()).forEach(slot -> Arrays.fill(slots, first[slot], first[slot + 1], slot));
        // Chances are not warped, and say nothing of how the others' noise grows.
        double[][] graded = new double[size()][];
        Arrays.setAll(graded, place -> columns.get(slots[place]).hasInterval() ? values[place] : new double[0]);
        Warp[] warps = Warp.of(graded, periods, workers);
        Series[] series = new Series[size()];
        workers.run(size(), place -> series[place] = scale(slots[place], place, values[place], warps[place]));
        double[] grains = Arrays.stream(series).mapToDouble(Series::grain).toArray();
        return new Scaled(List.of(series), new Readings(values, weights, grains), periods);
    }

    /** Returns for each series the first of its row or column. */
    int[] owners() {
        int[] owners = new int[size()];
        IntStream.range(0, axis.slots())
                .forEach(slot -> Arrays.fill(owners, first[slot], first[slot + 1], first[slot]));
        return owners;
    }

    /** Returns a new likelihood of real values, which learns the noise that time leaves. */
    static Likelihood likelihood(Settings settings, List<Series> series) {
        return Likelihoods.real(
                settings.loss(),
                Sizes.median(series.stream().mapToDouble(Series::spread).toArray()));
    }

    /** Returns what the factors expect of a measurement's series at a moment of which they know nothing. */
    double meanOfSeries(int cell) {
        return ofRows ? model.predict(-1, slot(cell)) : model.predict(slot(cell), -1);
    }

    /** Measurements of one cell become their weighted mean, with the sum of their weights. */
    private void gather(double[][] values, float[][] weights) {
        for (double[] line : values) {
            Arrays.fill(line, Double.NaN);
        }
        for (int cell = 0; cell < table.values().length; cell++) {
            int slot = slot(cell);
            int step = step(cell);
            Column column = columns.get(slot);
            for (int place = first[slot]; place < first[slot + 1]; place++) {
                double value = table.values()[cell];
                value = column.hasInterval() ? value : column.encode(value, level(slot, place));
                double total = weights[place][step] + table.weight(cell);
                double share = table.weight(cell) / total;
                values[place][step] = share == 1 ? value : (1 - share) * values[place][step] + share * value;
                weights[place][step] = (float) total;
            }
        }
    }

    /** Brings some values to the model's scale in place. Chances keep theirs, so that a rare level gets no component. */
    private Series scale(int slot, int place, double[] values, Warp warp) {
        Column column = columns.get(slot);
        int index = axis.indexOfSlot(slot);
        if (!column.hasInterval()) {
            double centre = Sizes.mean(known(values));
            Arrays.setAll(values, t -> values[t] - centre);
            return new Series(index, column, level(slot, place), warp, centre, 1, 1);
        }
        double[] warped = Arrays.stream(values).map(warp::apply).toArray();
        double[] sample = known(warped);
        double centre = Sizes.median(sample);
        double spread = Scaling.spread(sample, centre);
        spread = spread > 0
                ? spread
                : Math.max(Scaling.CONSTANT * (centre == 0 ? 1 : Math.abs(centre)), Double.MIN_NORMAL);
        Series plain = new Series(index, column, 0, Warp.NONE, centre, spread, 0);
        Arrays.setAll(values, t -> plain.scaled(warped[t]));
        return new Series(index, column, 0, warp, centre, spread, Outline.grain(values));
    }

    private static double[] known(double[] values) {
        return Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
    }

    private int level(int slot, int place) {
        return columns.get(slot).kind() == Kind.CATEGORY ? 1 + place - first[slot] : 0;
    }

    private int slot(int cell) {
        return ofRows ? data.cells().col(cell) : data.cells().row(cell);
    }

    /**
     * Where the columns are moments, a row has the kind that they share, and the widest of their limits. Each category has
     * levels of its own, so rows through any have no series. A matrix of outcomes predicts chances, whatever its values.
     */
    private static Column common(Columns columns) {
        Kind first = columns.get(0).kind();
        if (!columns.all(kind -> kind != Kind.CATEGORY)) {
            return Column.category(List.of(""));
        }
        double low = columns.distinct().stream().mapToDouble(Column::low).min().orElseThrow();
        return new Column(
                columns.all(kind -> kind == first) ? first : Kind.NUMBER,
                columns.isShared() && first == Kind.BINARY ? 0 : low,
                columns.distinct().stream().mapToDouble(Column::high).max().orElseThrow(),
                List.of());
    }
}
