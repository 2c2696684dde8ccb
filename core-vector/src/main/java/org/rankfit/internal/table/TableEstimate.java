package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.internal.likelihood.NoiseScales;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Curvature;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.solver.Outcome;

/** Puts a finished sweep into the user's units: its model, how large its errors are, and its report. */
final class TableEstimate {
    /** A descent that takes over the noise's scales is given none further from 1 than this, or it would crawl. */
    private static final double WIDEST_NOISE = 10;

    /** So many cells of each column show its typical error. */
    private static final int CELLS_PER_COLUMN = 512;

    private final TableFit fit;
    private final Machine machine;
    private final Folding folding;
    private final Columns columns;
    private final Cells cells;
    private final double objective;
    private final int effectiveRank;
    private final SweptCells swept;

    /** Ends the fit. */
    TableEstimate(Axis rows, Axis cols, TableFit fit, Machine machine) {
        this.fit = fit;
        this.machine = machine;
        columns = fit.spec.columns();
        cells = fit.table.cells();
        folding = new Folding(fit);
        objective = fit.engine.loss() * fit.encoding.values().length;
        effectiveRank = fit.engine.effectiveRank();
        swept = new SweptCells(fit, folding.model(rows, cols));
    }

    SweptCells cells() {
        return swept;
    }

    /** Returns the mean absolute left-out error, or for outcomes and counts half the mean deviance. */
    double meanError() {
        LossKind loss = columns.isShared() ? fit.likelihoods.loss() : LossKind.SQUARED;
        return Sizes.mean(Sizes.sample(swept.size(), cell -> {
            double error = loss.error(measured(cell), swept.leftOut(cell));
            return loss.isLikelihood() ? error * error / 2 : Math.abs(error);
        }));
    }

    Estimate estimate(Outcome outcome, int iterations, Optional<Curvature> curvature) {
        Model model = swept.model().with(columns, swept.model().entries(), curvature.orElse(null));
        double[] gains = new double[columns.size()];
        double[] factors =
                curvature.map(found -> found.neighbours().errorFactors()).orElse(null);
        Arrays.setAll(gains, slot -> factors == null ? 1 : factors[columns.first(slot)]);
        double rmse = trainRmse();
        double typical = columns.isShared() && !columns.get(0).kind().isReal()
                ? rmse
                : Sizes.DEVIATION_PER_MEDIAN
                        * Sizes.median(Sizes.sample(
                                swept.size(),
                                Uncertainty.SAMPLE,
                                cell -> Math.abs(leftOutError(cell)) * gains[cells.col(cell)]));
        Report report = new Report(
                swept.size(),
                folding.rows.rank(),
                effectiveRank,
                folding.singularValues(new ScalarKernels()),
                machine.kernels().name(),
                outcome == Outcome.CONVERGED,
                iterations,
                objective,
                rmse,
                typical,
                columns.isShared() ? new double[0] : colErrors(gains),
                List.of(),
                List.of(),
                List.of());
        return new Estimate(model, criterion(), uncertainty(gains), report, swept, outcome, false);
    }

    /** The ridges come nearest to the learned priors: the noise's temperature over each component's variance. */
    private Criterion criterion() {
        NoiseScales noise = fit.engine.noise();
        LossKind loss = fit.likelihoods.loss();
        double unit = fit.scaling.unit();
        double residualUnit = unit * Math.sqrt(fit.table.typicalWeight());
        double scale = residualUnit * Math.sqrt(noise.common());
        double bandwidth = fit.likelihoods.bandwidth() > 0 ? residualUnit * fit.likelihoods.bandwidth() : 2 * scale;
        double[] ridge = new double[folding.rows.rank()];
        Arrays.setAll(ridge, c -> {
            double precision =
                    Math.sqrt(folding.rows.precisions()[c] * folding.cols.precisions()[c]);
            return (loss.degree() == 0 ? 1 : scale) / unit * (loss.degree() == 2 ? scale : 1) * precision;
        });
        double[] ofEntries = tempered(noise.cols());
        return new Criterion(
                new Tuned(loss, scale, loss.hasBandwidth() ? bandwidth : 0, 0),
                ridge,
                GramPenalty.NONE,
                tempered(noise.rows()),
                IntStream.range(0, columns.size())
                        .mapToDouble(slot -> ofEntries[columns.first(slot)])
                        .toArray(),
                true);
    }

    /** Takes the factor by which neighbours shrink each column's errors. */
    private Uncertainty uncertainty(double[] gains) {
        double[] rowScale = swept.estimates().rowDeviations().clone();
        Arrays.setAll(rowScale, row -> rowScale[row] * fit.scaling.rowSpreads()[row]);
        double[] colScale = bySlot(entry -> swept.estimates().colDeviations()[entry]);
        IntToDoubleFunction width = cell -> rowScale[cells.row(cell)] * colScale[cells.col(cell)];
        int[] sample = Arrays.stream(Sizes.positions(swept.size(), Math.min(swept.size(), Uncertainty.SAMPLE)))
                .filter(cell -> columns.get(cells.col(cell)).hasInterval())
                .toArray();
        double[] surprises = new double[Math.max(sample.length, 1)];
        for (int i = 0; i < sample.length; i++) {
            surprises[i] = Sizes.clip(swept.error(sample[i], width.applyAsDouble(sample[i])), Double.MAX_VALUE);
        }
        double typical = columns.all(kind -> kind == Kind.NUMBER)
                ? Sizes.median(Arrays.stream(sample).mapToDouble(width).toArray())
                : 1;
        NoiseScales noise = fit.engine.noise();
        double[] colNoise = bySlot(entry ->
                Math.sqrt(noise.common() * noise.cols()[entry] + folding.cols.doubts()[entry]));
        Arrays.setAll(colScale, slot -> colScale[slot] * gains[slot]);
        Reliability rows = new Reliability(rowScale, new double[rowScale.length]);
        return Uncertainty.of(rows, new Reliability(colScale, new double[colScale.length]), surprises, true)
                .rescaled(typical, typical)
                .forNewRows(typical, colNoise, folding.rowSpread());
    }

    /** Returns a size for each column, from that of its first entry on the model's scale. */
    private double[] bySlot(IntToDoubleFunction size) {
        return IntStream.range(0, columns.size())
                .map(columns::first)
                .mapToDouble(entry -> Math.max(
                        size.applyAsDouble(entry)
                                * fit.scaling.unit()
                                * fit.scaling.colSpreads()[entry],
                        Double.MIN_NORMAL))
                .toArray();
    }

    /** Real values have the MAD of their left-out errors, and outcomes and counts the root mean square. */
    private double[] colErrors(double[] gains) {
        double[] errors = new double[swept.size()];
        Arrays.setAll(errors, this::leftOutError);
        double[][] lines = Lines.split(errors, cells.colCounts(), cells::col, CELLS_PER_COLUMN);
        return IntStream.range(0, lines.length)
                .mapToDouble(slot -> gains[slot]
                        * (columns.get(slot).kind().isReal()
                                        && !fit.spec.profile(slot).isLumpy()
                                ? Sizes.mad(lines[slot])
                                : Sizes.rms(lines[slot])))
                .toArray();
    }

    private double trainRmse() {
        double unit = Math.max(fit.scaling.unit(), 1e-100 * Sizes.max(fit.table.values()));
        double squares = machine.workers().sumChunks(swept.size(), (from, to) -> {
            double sum = 0;
            for (int cell = from; cell < to; cell++) {
                double miss = error(cell, swept.expected(cell)) / unit;
                sum += miss * miss;
            }
            return sum;
        });
        return Math.min(unit * Math.sqrt(squares / swept.size()), Double.MAX_VALUE);
    }

    private double leftOutError(int cell) {
        return Math.sqrt(fit.table.weight(cell)) * error(cell, swept.leftOut(cell));
    }

    /** A category is right or wrong. */
    private double error(int cell, double expected) {
        double error = measured(cell) - expected;
        return columns.get(cells.col(cell)).kind() == Kind.CATEGORY ? Math.signum(error) : error;
    }

    /** A matrix of outcomes is compared with probabilities. */
    private double measured(int cell) {
        boolean ofOutcomes = columns.isShared() && columns.get(0).kind() == Kind.BINARY;
        return (ofOutcomes ? fit.encoding.values() : fit.table.values())[cell];
    }

    private static double[] tempered(float[] factors) {
        return Arrays.stream(NoiseScales.deviations(factors))
                .map(scale -> Math.max(1 / WIDEST_NOISE, Math.min(scale, WIDEST_NOISE)))
                .toArray();
    }
}
