package org.rankfit.internal.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.likelihood.ByColumn;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Belief;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Schema;
import org.rankfit.internal.model.Series;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.time.Clock;
import org.rankfit.internal.time.Readings;

/** A fitted table seen as series in time, with the kinds, limits, scaling and likelihoods that the sweep gives it. */
final class Panel {
    final List<Series> series = new ArrayList<>();
    private final Data data;
    private final Table table;
    private final Model model;
    private final boolean ofRows;
    private final Clock clock;
    private final Columns columns;

    /** Each series' slot, and each slot's place among the series or −1. */
    private final int[] slots;

    private final int[] places;

    /** Outcomes and categories are no series. */
    Panel(Data data, Model model, boolean ofRows, Clock clock) {
        this.data = data;
        table = Table.of(data, false);
        this.model = model;
        this.ofRows = ofRows;
        this.clock = clock;
        Axis axis = ofRows ? data.cols() : data.rows();
        columns = ofRows ? model.columns() : Columns.shared(common(model.columns()), axis.slots());
        slots = IntStream.range(0, axis.slots())
                .filter(slot -> columns.get(slot).hasInterval())
                .toArray();
        places = new int[axis.slots()];
        Arrays.fill(places, -1);
        Cells cells = data.cells();
        double[] encoded = new double[data.values().length];
        Arrays.setAll(encoded, cell -> columns.get(slot(cell)).encode(data.values()[cell], 0));
        Scaling scaling = Scaling.of(ofRows ? Scaling.By.COLUMN : Scaling.By.ROW, cells, encoded, slot -> true);
        for (int slot : slots) {
            int row = ofRows ? 0 : slot;
            int col = ofRows ? slot : 0;
            boolean isReal = columns.get(slot).kind().isReal();
            places[slot] = series.size();
            series.add(new Series(
                    axis.indexOfSlot(slot),
                    columns.get(slot),
                    isReal ? scaling.undo(row, col, 0) : 0,
                    isReal ? scaling.spread(row, col) : 1));
        }
    }

    /** Returns the place among the series of a measurement's, or −1. */
    int place(int cell) {
        return places[slot(cell)];
    }

    int step(int cell) {
        Cells cells = data.cells();
        return clock.steps()[
                ofRows ? data.rows().indexOfSlot(cells.row(cell)) : data.cols().indexOfSlot(cells.col(cell))];
    }

    /** Returns a measurement's error over its usual size. Only a weight below the typical one adds to a process's noise. */
    double surprise(int cell, Belief belief) {
        return belief.surprise(data.values()[cell]) * Math.sqrt(Math.min(table.weight(cell), 1));
    }

    /** Measurements of one cell become their weighted mean, with the sum of their weights. */
    Readings readings() {
        double[][] values = new double[slots.length][clock.length()];
        float[][] weights = new float[slots.length][clock.length()];
        for (int cell = 0; cell < table.values().length; cell++) {
            int place = place(cell);
            if (place >= 0) {
                int step = step(cell);
                double total = weights[place][step] + table.weight(cell);
                values[place][step] += table.weight(cell)
                        / total
                        * (series.get(place).scaled(table.values()[cell]) - values[place][step]);
                weights[place][step] = (float) total;
            }
        }
        boolean[] counts = new boolean[slots.length];
        for (int place = 0; place < slots.length; place++) {
            counts[place] = series.get(place).isCount();
            for (int step = 0; step < values[place].length; step++) {
                values[place][step] = weights[place][step] > 0 ? values[place][step] : Double.NaN;
            }
        }
        return new Readings(values, weights, counts);
    }

    /** Returns new likelihoods of the sweep's kinds, which learn the noise that time leaves. */
    Likelihood likelihood(Settings settings) {
        Data described = ofRows ? data : data.withSchema(Schema.MATRIX);
        List<Profile> profiles = Kinds.of(described, settings.loss(), true).profiles();
        List<Profile> bySlot = IntStream.range(0, columns.size())
                .mapToObj(slot -> profiles.get(profiles.size() == 1 ? 0 : slot))
                .toList();
        double unit = Sizes.median(series.stream().mapToDouble(Series::spread).toArray());
        Likelihoods likelihoods = new Likelihoods(
                new ModelSpec(columns, bySlot, Scaling.By.COLUMN, settings.loss(), settings.rank()), unit, () -> {
                    throw new IllegalStateException("a loss of the user's has no time");
                });
        return ByColumn.of(Arrays.stream(slots).mapToObj(likelihoods::of).toList());
    }

    /** Returns the sweep's loadings on the series' own scales, with a row for each component. */
    double[][] loadings(int rank) {
        Factor factor = (ofRows ? model.cols() : model.rows()).slots();
        double[][] loadings = new double[rank][slots.length];
        for (int c = 0; c < rank; c++) {
            for (int place = 0; place < slots.length; place++) {
                loadings[c][place] =
                        factor.get(slots[place], c) / series.get(place).spread();
            }
        }
        return loadings;
    }

    /** Returns what the factors expect of a measurement's series at a moment of which they know nothing. */
    double meanOfSeries(int cell) {
        return ofRows ? model.predict(-1, slot(cell)) : model.predict(slot(cell), -1);
    }

    private int slot(int cell) {
        return ofRows ? data.cells().col(cell) : data.cells().row(cell);
    }

    /** Where the columns are moments, a row has the kind that they share, and the widest of their limits. */
    private static Column common(Columns columns) {
        Kind first = columns.get(0).kind();
        if (!columns.all(kind -> kind != Kind.CATEGORY) || columns.all(kind -> kind == Kind.BINARY)) {
            return Column.of(Kind.BINARY);
        }
        return new Column(
                columns.all(kind -> kind == first) ? first : Kind.NUMBER,
                columns.distinct().stream().mapToDouble(Column::low).min().orElseThrow(),
                columns.distinct().stream().mapToDouble(Column::high).max().orElseThrow(),
                List.of());
    }
}
