package org.rankfit.internal.predict;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.internal.likelihood.KernelDensity;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.RealLikelihood;
import org.rankfit.internal.model.Belief;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Series;
import org.rankfit.internal.model.Timeline;
import org.rankfit.internal.time.Inference;
import org.rankfit.internal.time.Readings;
import org.rankfit.internal.time.Smoothed;

/** Carries a model's time on past its last moment, with its prior held. */
public final class LaterSteps {
    /** What a forecast, and the estimate of later rows, hold for each step of each series, in bytes. */
    private static final double FORECAST_BYTES = 64;

    private static final double SMOOTHING_BYTES = 144;

    private static final Machine MACHINE = Machine.serial(new ScalarKernels());

    private final Model model;
    private final Timeline timeline;
    private final OrdinaryErrors ordinary;
    private final double cut;

    public LaterSteps(Result result, Timeline timeline) {
        model = result.model();
        this.timeline = timeline;
        double[] surprises = timeline.surprises();
        ordinary = OrdinaryErrors.fit(surprises.length, i -> surprises[i], timeline.understatement());
        cut = ordinary.cut(result.report().measurements());
    }

    public static Smoothed forecast(Timeline timeline, int steps) {
        requireRoom(timeline, steps, FORECAST_BYTES);
        return Inference.forecast(timeline.dynamics(), timeline.cells().path(), steps, MACHINE);
    }

    /** Takes checked rows, with a value or NaN for each column, and what the factors alone say of each. */
    public List<NewRow> estimate(double[] times, double[][] rows, List<NewRow> alone) {
        long[] steps = timeline.clock().later(times);
        long length = Arrays.stream(steps).max().orElse(0) + 1;
        requireRoom(timeline, length, SMOOTHING_BYTES);
        List<Series> series = timeline.series();
        double[][] values = new double[series.size()][(int) length];
        for (int place = 0; place < values.length; place++) {
            Series own = series.get(place);
            Arrays.fill(values[place], Double.NaN);
            for (int row = 0; row < rows.length; row++) {
                if (!Double.isNaN(rows[row][own.index()])) {
                    values[place][(int) steps[row]] = own.scaled(rows[row][own.index()]);
                }
            }
        }
        // A few rows cannot teach a density, so real values keep the heavy tails that it starts with.
        Likelihood real = new RealLikelihood(new KernelDensity(0, OptionalDouble.empty()));
        Smoothed later = Inference.carryOn(
                timeline.dynamics(),
                timeline.cells().path(),
                new Readings(
                        values, null, series.stream().mapToDouble(Series::grain).toArray()),
                real,
                MACHINE);
        return IntStream.range(0, rows.length)
                .mapToObj(row -> inTime(rows[row], alone.get(row), later, (int) steps[row]))
                .toList();
    }

    private NewRow inTime(double[] values, NewRow alone, Smoothed later, int step) {
        NewRow row = new NewRow(
                alone.factor(),
                alone.estimates().clone(),
                alone.deviations().clone(),
                alone.scores().clone(),
                new HashMap<>());
        for (int slot = 0; slot < model.columns().size(); slot++) {
            int col = model.cols().axis().indexOfSlot(slot);
            if (timeline.placeOf(col) < 0) {
                continue;
            }
            Belief belief = timeline.of(later, timeline.placeOf(col), step);
            Column column = belief.series().column();
            row.inTime().put(slot, belief);
            for (int entry = 0; entry < column.entries(); entry++) {
                row.estimates()[model.columns().first(slot) + entry] = column.kind() == Kind.BINARY
                        ? belief.series().chance(belief.mean())
                        : column.encode(belief.value(), entry);
            }
            double size = Double.isNaN(values[col]) ? 0 : Math.abs(belief.rarity(values[col]));
            row.scores()[slot] =
                    size > cut || belief.rejects(values[col], 1 / timeline.understatement()) ? ordinary.score(size) : 0;
        }
        return row;
    }

    private static void requireRoom(Timeline timeline, long steps, double bytes) {
        long all = timeline.clock().length() + steps;
        String task = "carrying " + timeline.series().size() + " series on for " + steps + " steps";
        Heap.arrayLength(all, task);
        Heap.require(bytes * all * timeline.series().size(), task);
    }
}
