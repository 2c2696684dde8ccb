package org.rankfit.internal.store;

import static org.rankfit.internal.store.ModelArrays.require;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Series;
import org.rankfit.internal.model.Timeline;
import org.rankfit.internal.time.Autoregression;
import org.rankfit.internal.time.Clock;
import org.rankfit.internal.time.Dynamics;
import org.rankfit.internal.time.Loadings;
import org.rankfit.internal.time.Memory;
import org.rankfit.internal.time.Smoothed;
import org.rankfit.internal.time.Warp;
import org.rankfit.io.NpzWriter;

/** The arrays of a model file that give its time. A model without time has none of them. */
final class TimeArrays {
    private TimeArrays() {}

    static void write(NpzWriter out, Model model) throws IOException {
        Timeline timeline = model.timeline();
        if (timeline == null) {
            return;
        }
        Clock clock = timeline.clock();
        out.flag("time_of_rows", timeline.ofRows());
        out.real("time_tick", clock.tick());
        out.real("time_end", clock.last());
        out.vector(
                "time_open",
                IntStream.range(0, clock.open().length)
                        .map(tick -> clock.open()[tick] ? 1 : 0)
                        .toArray());
        out.vector("time_step", clock.steps());
        List<Series> series = timeline.series();
        out.vector("series_level", series.stream().mapToInt(Series::level).toArray());
        out.vector("series_index", series.stream().mapToInt(Series::index).toArray());
        out.texts(
                "series_kind",
                series.stream().map(own -> own.column().kind().label()).toList());
        vector(out, "series_low", series, own -> own.column().low());
        vector(out, "series_high", series, own -> own.column().high());
        vector(out, "series_power", series, own -> own.warp().power());
        vector(out, "series_knee", series, own -> own.warp().knee());
        vector(out, "series_grain", series, Series::grain);
        vector(out, "series_centre", series, Series::centre);
        vector(out, "series_spread", series, Series::spread);
        write(out, "time_path", timeline.cells().path());
        write(out, "time_estimate", timeline.cells().estimates());
        write(out, "time_variance", timeline.cells().variances());
        out.vector("time_quantiles", timeline.surprises());
        Dynamics dynamics = timeline.dynamics();
        out.vector("time_periods", dynamics.memory().periods());
        write(out, "time_analysis", dynamics.loadings().analysis());
        write(out, "time_synthesis", dynamics.loadings().synthesis());
        List<Autoregression> processes = dynamics.processes();
        write(
                out,
                "channel_weights",
                processes.stream()
                        .map(Autoregression::weights)
                        .flatMap(Arrays::stream)
                        .toArray(double[][]::new));
        write(
                out,
                "channel_variances",
                processes.stream().map(Autoregression::variances).toArray(double[][]::new));
        vector(out, "channel_spread", processes, Autoregression::spread);
    }

    /** Returns the model with its time, if the file has any. */
    static Model read(ModelArrays in, Model model) throws IOException {
        if (!in.archive().has("time_of_rows")) {
            return model;
        }
        boolean ofRows = in.flag("time_of_rows");
        Clock clock = clock(in, (ofRows ? model.rows() : model.cols()).axis());
        List<Series> series = series(in, model, ofRows);
        int count = series.size();
        Smoothed cells = new Smoothed(
                matrix(in, "time_path", count, clock.length()),
                matrix(in, "time_estimate", count, clock.length()),
                positive("time_variance", matrix(in, "time_variance", count, clock.length())));
        double[] quantiles = in.doubles("time_quantiles");
        require(
                quantiles.length > 0
                        && Double.isFinite(Sizes.max(quantiles))
                        && IntStream.range(1, quantiles.length).allMatch(i -> quantiles[i - 1] <= quantiles[i]),
                "time_quantiles is empty, out of order or not finite");
        return model.with(new Timeline(ofRows, clock, series, dynamics(in, count, clock.length()), cells, quantiles));
    }

    private static Clock clock(ModelArrays in, Axis moments) throws IOException {
        int[] flags = in.ints("time_open");
        boolean[] open = new boolean[flags.length];
        for (int tick = 0; tick < open.length; tick++) {
            open[tick] = flags[tick] != 0;
        }
        require(open.length > 0 && open[0], "time_open does not begin with a step");
        Clock clock = new Clock(in.real("time_tick"), in.real("time_end"), open, in.ints("time_step"));
        require(
                clock.tick() > 0 && Double.isFinite(clock.tick() + clock.last()),
                "time_tick or time_end is out of range");
        require(
                clock.steps().length == moments.size()
                        && Arrays.stream(clock.steps()).allMatch(step -> step >= 0),
                "time_step does not match the moments");
        return clock;
    }

    private static List<Series> series(ModelArrays in, Model model, boolean ofRows) throws IOException {
        in.requireOneLength(
                "series_index",
                "series_level",
                "series_kind",
                "series_low",
                "series_high",
                "series_power",
                "series_knee",
                "series_centre",
                "series_spread",
                "series_grain");
        Axis axis = (ofRows ? model.cols() : model.rows()).axis();
        int[] indices = in.ints("series_index");
        int[] levels = in.ints("series_level");
        List<String> kinds = in.texts("series_kind");
        double[] lows = in.doubles("series_low");
        double[] highs = in.doubles("series_high");
        double[] powers = in.doubles("series_power");
        double[] knees = positive("series_knee", in.doubles("series_knee"))[0];
        double[] centres = in.doubles("series_centre");
        double[] spreads = positive("series_spread", in.doubles("series_spread"))[0];
        double[] grains = in.doubles("series_grain");
        require(indices.length > 0, "series_index is empty");
        List<Series> series = new ArrayList<>();
        for (int i = 0; i < indices.length; ) {
            int index = indices[i];
            require(
                    index > (i == 0 ? -1 : indices[i - 1]) && index < axis.size() && axis.slotOf(index) >= 0,
                    "series_index is out of order or out of range");
            Kind kind = ModelArrays.named("series_kind", kinds.get(i), Kind.class);
            Column own = ofRows ? model.columns().get(axis.slotOf(index)) : Column.NUMBER;
            Column column = new Column(kind, lows[i], highs[i], own.levels());
            require(
                    lows[i] <= highs[i]
                            && (kind == Kind.CATEGORY
                                    ? column.equals(own) && own.entries() > 1
                                    : own.levels().isEmpty()),
                    "the kind or limits of a series are out of range");
            for (int level = kind == Kind.CATEGORY ? 1 : 0; level < column.entries(); level++, i++) {
                require(
                        i < indices.length && indices[i] == index && levels[i] == level,
                        "series_level does not match the category");
                require(
                        List.of(0.0, 0.5, 1.0).contains(powers[i])
                                && Double.isFinite(centres[i])
                                && Double.isFinite(grains[i]),
                        "the scale of a series is out of range");
                series.add(new Series(
                        index, column, level, new Warp(powers[i], knees[i]), centres[i], spreads[i], grains[i]));
            }
        }
        return List.copyOf(series);
    }

    private static Dynamics dynamics(ModelArrays in, int series, int steps) throws IOException {
        int[] periods = in.ints("time_periods");
        require(
                IntStream.range(0, periods.length)
                        .allMatch(i -> periods[i] > (i == 0 ? 1 : periods[i - 1]) && periods[i] < steps),
                "time_periods is out of order or out of range");
        Memory memory = new Memory(periods);
        int[] shape = in.archive().shape("time_analysis");
        require(shape.length == 2 && shape[0] > 0 && shape[0] <= series, "time_analysis has the wrong shape");
        Loadings loadings = new Loadings(
                matrix(in, "time_analysis", shape[0], series), matrix(in, "time_synthesis", shape[0], series));
        int channels = loadings.channels();
        int stages = memory.stages();
        double[][] weights = matrix(in, "channel_weights", channels * stages, memory.size());
        double[][] variances = positive("channel_variances", matrix(in, "channel_variances", channels, stages));
        double[] spreads = positive("channel_spread", in.doubles("channel_spread"))[0];
        require(spreads.length == channels, "channel_spread has the wrong length");
        return new Dynamics(
                memory,
                loadings,
                IntStream.range(0, channels)
                        .mapToObj(c -> new Autoregression(
                                Arrays.copyOfRange(weights, c * stages, (c + 1) * stages), variances[c], spreads[c]))
                        .toList());
    }

    private static double[][] matrix(ModelArrays in, String name, int rows, int cols) throws IOException {
        Factor factor = in.factor(name, rows);
        require(factor.rank() == cols, name + " has the wrong shape");
        return IntStream.range(0, rows).mapToObj(factor::row).toArray(double[][]::new);
    }

    private static double[][] positive(String name, double[]... rows) {
        require(
                Arrays.stream(rows)
                        .flatMapToDouble(Arrays::stream)
                        .allMatch(value -> value > 0 && Double.isFinite(value)),
                name + " holds a value that is not positive and finite");
        return rows;
    }

    private static void write(NpzWriter out, String name, double[][] rows) throws IOException {
        ColumnArrays.write(out, name, Factor.copyOf(rows));
    }

    private static <T> void vector(NpzWriter out, String name, List<T> items, ToDoubleFunction<T> number)
            throws IOException {
        out.vector(name, items.stream().mapToDouble(number).toArray());
    }
}
