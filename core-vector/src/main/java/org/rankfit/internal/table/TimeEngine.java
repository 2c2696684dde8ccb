package org.rankfit.internal.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.TimeSpec;
import org.rankfit.internal.model.Timeline;
import org.rankfit.internal.time.Clock;
import org.rankfit.internal.time.HeldGaps;
import org.rankfit.internal.time.PanelFit;
import org.rankfit.internal.time.Readings;

/** Gives a fitted table its prior in time, and keeps that where held-out gaps gain by it. docs/time.md has the method. */
public final class TimeEngine {
    /** Fewer moments show no memory. Time that was only offered needs more, to show its gain. */
    private static final int FEWEST_MOMENTS = 4;

    private static final int FEWEST_OFFERED = 24;

    /** The work goes by steps times series, so offered time needs this share of those cells measured. */
    private static final double LEAST_DENSITY = 0.1;

    /** What the fit holds at once, in bytes: for each cell, and for the regression of each series. */
    private static final double CELL_BYTES = 160;

    private static final double SERIES_BYTES = 30_000;

    /** Neighbours that were not sought are credited with cutting the factors' errors to this share. */
    private static final double BEST_OF_CURVES = 0.65;

    private final Data data;
    private final TimeSpec time;
    private final Settings settings;
    private final Machine machine;
    private final Timeless timeless;

    /** Fits data without time, and with neighbours or without. */
    @FunctionalInterface
    public interface Timeless {
        Estimate fit(Data data, boolean curves);
    }

    public TimeEngine(Data data, TimeSpec time, Settings settings, Machine machine, Timeless timeless) {
        this.timeless = timeless;
        this.data = data;
        this.time = time;
        this.settings = settings;
        this.machine = machine;
    }

    /** Returns the estimate with a timeline, or with the reason why it has none. */
    public Estimate fit() {
        Supplier<Estimate> whole = () -> timeless.fit(data, true);
        Axis moments = time.ofRows() ? data.rows() : data.cols();
        int lines = (time.ofRows() ? data.cols() : data.rows()).slots();
        int fewest = time.required() ? FEWEST_MOMENTS : FEWEST_OFFERED;
        if (moments.slots() < fewest) {
            return without(
                    whole, "it needs " + fewest + " moments with values, and these data have " + moments.slots());
        }
        if (!time.required() && settings.rank().isPresent()) {
            return without(whole, "the rank was given, and time goes beyond any rank");
        }
        double[] times = time.times();
        Clock clock = Clock.of(
                times != null
                        ? times
                        : IntStream.range(0, moments.size()).asDoubleStream().toArray());
        for (int period : Objects.requireNonNullElse(time.periods(), new int[0])) {
            if (period >= clock.length()) {
                throw new IllegalArgumentException("a period of " + period
                        + " steps does not repeat in the data, which span " + clock.length() + " steps");
            }
        }
        double size = (double) clock.length() * lines;
        if (!time.required() && data.values().length < LEAST_DENSITY * size) {
            return without(whole, "too few of the cells have values");
        }
        Heap.require(
                CELL_BYTES * size + SERIES_BYTES * lines,
                "following " + lines + " series through " + clock.length()
                        + " steps of time, which can be turned off,");
        Heap.arrayLength((long) size, "the steps of all the series");
        // Neighbours take longer than time does, and time replaces them.
        boolean defersCurves = data.schema().isTable() && Curves.serve(data.cells());
        Estimate estimate = timeless.fit(data, !defersCurves);
        if (!time.required() && estimate.outcome().endsFit()) {
            return without(() -> estimate, "the fit ended early");
        }
        Panel panel = new Panel(data, estimate.model(), time.ofRows(), clock);
        return panel.size() == 0
                ? without(
                        defersCurves ? whole : () -> estimate,
                        "a category is followed only down a column, and needs two levels")
                : fit(estimate, defersCurves, panel, clock);
    }

    private Estimate fit(Estimate estimate, boolean defersCurves, Panel panel, Clock clock) {
        Panel.Scaled scaled = panel.scale(time.periods(), machine.workers());
        Readings readings = scaled.readings();
        int[] periods = scaled.periods();
        boolean[][] held = HeldGaps.of(readings, panel.owners(), periods, settings.seed());
        PanelFit fit = new PanelFit(
                readings, held, periods, Panel.likelihood(settings, scaled.series()), machine, settings.seed());
        TimeTrial trial = new TimeTrial(data, panel, scaled, held, fit.smoothed());
        // To beat a flattered fit is enough, and saves fitting the factors again.
        if (!time.required()
                && !trial.beatsLeftOut(estimate, defersCurves ? BEST_OF_CURVES : 1)
                && !trial.beats(timeless.fit(trial.rest(), true).model())) {
            return without(
                    () -> defersCurves ? timeless.fit(data, true) : estimate, "held-out gaps gain nothing by it");
        }
        fit.complete();
        Timeline timeline = new Timeline(
                time.ofRows(), clock, scaled.series(), fit.dynamics(), fit.smoothed(), trial.surprises(fit.smoothed()));
        TimedCells cells = new TimedCells(data, panel, estimate.residuals(), timeline);
        String listed = periods.length == 0
                ? "none"
                : Arrays.stream(periods).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        Report report = noting(
                cells.describe(estimate.report()),
                time.required()
                        ? Decision.given("time", time.side())
                        : Decision.chosen("time", time.side(), "it lowers the errors in held-out gaps"),
                time.periods() != null
                        ? Decision.given("periods", listed)
                        : Decision.chosen("periods", listed, "the lags, in steps, at which the values come back"));
        return new Estimate(
                estimate.model().with(timeline),
                estimate.criterion(),
                estimate.uncertainty(),
                report,
                cells,
                estimate.outcome(),
                false);
    }

    private Estimate without(Supplier<Estimate> fit, String reason) {
        if (time.required()) {
            throw new IllegalArgumentException("time cannot be used: " + reason);
        }
        Estimate estimate = fit.get();
        return estimate.with(noting(estimate.report(), Decision.chosen("time", "none", reason)));
    }

    private static Report noting(Report report, Decision... more) {
        List<Decision> decisions = new ArrayList<>(report.decisions());
        decisions.addAll(List.of(more));
        return report.with(report.measurements(), decisions, report.trials(), report.warnings());
    }
}
