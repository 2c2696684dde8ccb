package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Belief;
import org.rankfit.internal.model.Curvature;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Series;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.time.Smoothed;

/** Compares time with the factors alone, on the cells that were held out from it. */
final class TimeTrial {
    /** Time must lower the absolute errors by this share, and by so many standard errors more. */
    private static final double LEAST_GAIN = 0.02;

    private static final double SURE = 2;

    /** So many errors place the coverage of a 90% interval to within about 2%. */
    private static final int FEWEST_ERRORS = 240;

    private final Data data;
    private final Panel panel;
    private final List<Series> series;
    private final double sure;
    private final IntPredicate isHeld;
    private final int[] cells;
    private final Belief[] beliefs;

    /** Whether each step kept any of its cells. */
    private final boolean[] seen;

    TimeTrial(Data data, Panel panel, Panel.Scaled scaled, boolean[][] held, Smoothed smoothed) {
        this.data = data;
        this.panel = panel;
        series = scaled.series();
        // A cycle already shows that the order is no accident.
        sure = scaled.periods().length > 0 ? 0 : SURE;
        isHeld = cell -> panel.place(cell) >= 0 && held[panel.place(cell)][panel.step(cell)];
        cells = IntStream.range(0, data.values().length).filter(isHeld).toArray();
        seen = new boolean[held[0].length];
        for (int cell = 0; cell < data.values().length; cell++) {
            seen[panel.step(cell)] |= !isHeld.test(cell);
        }
        beliefs = Arrays.stream(cells).mapToObj(cell -> belief(smoothed, cell)).toArray(Belief[]::new);
    }

    /** Returns whether time beats a fit that saw these cells, by some share of its left-out errors. Those flatter it. */
    boolean beatsLeftOut(Estimate whole, double share) {
        Curvature curvature = whole.model().curvature();
        double[] gains = curvature == null ? null : curvature.neighbours().errorFactors();
        return beats(cell -> seen[panel.step(cell)]
                ? share
                        * (data.values()[cell] - whole.residuals().leftOut(cell))
                        * (gains == null
                                ? 1
                                : gains[
                                        whole.model()
                                                .columns()
                                                .first(data.cells().col(cell))])
                : data.values()[cell] - panel.meanOfSeries(cell));
    }

    /** Returns the data that time saw. */
    Data rest() {
        return data.keeping(isHeld.negate());
    }

    /** Returns whether time beats a model of the {@link #rest}. */
    boolean beats(Model ofRest) {
        return beats(cell -> {
            int row = ofRest.rows()
                    .axis()
                    .slotOf(data.rows().indexOfSlot(data.cells().row(cell)));
            int col = ofRest.cols()
                    .axis()
                    .slotOf(data.cols().indexOfSlot(data.cells().col(cell)));
            return data.values()[cell] - ofRest.predict(row, col);
        });
    }

    /**
     * Returns the quantiles of the errors with time, over their widths. Where too few cells were held out, the whole fit's
     * left-out errors of other cells make up the number.
     */
    double[] surprises(Smoothed whole) {
        int count = data.values().length;
        DoubleStream held = IntStream.range(0, cells.length)
                .filter(i -> isSound(whole, cells[i]))
                .mapToDouble(i -> surprise(cells[i], beliefs[i]));
        DoubleStream others = Arrays.stream(
                        Sizes.positions(count, Math.min(count, Math.max(FEWEST_ERRORS - cells.length, 0))))
                .filter(cell -> !isHeld.test(cell) && isSound(whole, cell))
                .mapToDouble(cell -> surprise(cell, belief(whole, cell)));
        double[] surprises = DoubleStream.concat(held, others).toArray();
        // Outcomes and categories have no intervals, and so need no errors.
        surprises = surprises.length > 0 ? surprises : new double[1];
        Reliability none = new Reliability(new double[0], new double[0]);
        return Uncertainty.of(none, none, surprises, true).surprises();
    }

    /** Each cell's gain is taken over the mean error of its series, so that units do not count. */
    private boolean beats(IntToDoubleFunction otherError) {
        double[] gains = new double[cells.length];
        double[] sums = new double[panel.size()];
        int[] counts = new int[sums.length];
        for (int i = 0; i < cells.length; i++) {
            double with = Math.abs(data.values()[cells[i]] - beliefs[i].value());
            double without = Math.abs(otherError.applyAsDouble(cells[i]));
            if (beliefs[i].series().column().kind() == Kind.CATEGORY) {
                with = Math.signum(with);
                without = Math.signum(without);
            }
            gains[i] = without - with;
            sums[panel.place(cells[i])] += (with + without) / 2;
            counts[panel.place(cells[i])]++;
        }
        for (int i = 0; i < cells.length; i++) {
            int place = panel.place(cells[i]);
            gains[i] /= sums[place] / counts[place] + Double.MIN_NORMAL;
        }
        double mean = Sizes.mean(gains);
        Arrays.setAll(gains, i -> gains[i] - mean);
        return mean > LEAST_GAIN + sure * Sizes.rms(gains) / Math.sqrt(gains.length - 2.0);
    }

    /** A spike says nothing of where a true value lies. */
    private boolean isSound(Smoothed whole, int cell) {
        return panel.place(cell) >= 0
                && series.get(panel.place(cell)).column().hasInterval()
                && !belief(whole, cell).rejects(data.values()[cell], panel.sharpness(cell));
    }

    private double surprise(int cell, Belief belief) {
        return belief.surprise(data.values()[cell]) * panel.sharpness(cell);
    }

    private Belief belief(Smoothed smoothed, int cell) {
        return Belief.of(series, smoothed, panel.place(cell), panel.step(cell));
    }
}
