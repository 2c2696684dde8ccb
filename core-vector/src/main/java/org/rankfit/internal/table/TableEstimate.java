package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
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
    /** So many cells of each column show its typical error. */
    private static final int CELLS_PER_COLUMN = 512;

    private final TableFit fit;
    private final Machine machine;
    private final SweptTable table;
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
        objective = fit.engine.loss() * fit.encoding.values().length;
        effectiveRank = fit.engine.effectiveRank();
        fit.engine.finish();
        table = new SweptTable(rows, cols, fit, fit.whole);
        folding = table.folding;
        swept = table.swept;
    }

    SweptCells cells() {
        return swept;
    }

    /** Returns the mean absolute left-out error, or for outcomes and counts half the mean deviance. */
    double meanError() {
        LossKind loss = columns.isShared() ? fit.likelihoods.loss() : LossKind.SQUARED;
        return Sizes.mean(Sizes.sample(swept.size(), cell -> {
            double error = loss.error(table.measured(cell), swept.leftOut(cell));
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
                                cell -> Math.abs(table.leftOutError(cell)) * gains[cells.col(cell)]));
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
        Criterion criterion = criterion(
                fit.likelihoods,
                fit.scaling.unit(),
                fit.table.typicalWeight(),
                fit.engine.noise().common(),
                folding.precisions(),
                table.rowNoise(),
                table.colNoise());
        return new Estimate(model, criterion, uncertainty(gains), report, swept, outcome, false);
    }

    /** The ridges come nearest to the learned priors: the noise's temperature over each component's variance. */
    static Criterion criterion(
            Likelihoods likelihoods,
            double unit,
            double typicalWeight,
            double commonNoise,
            double[] precisions,
            double[] rowNoise,
            double[] colNoise) {
        LossKind loss = likelihoods.loss();
        double residualUnit = unit * Math.sqrt(typicalWeight);
        double scale = residualUnit * Math.sqrt(commonNoise);
        double bandwidth = likelihoods.bandwidth() > 0 ? residualUnit * likelihoods.bandwidth() : 2 * scale;
        double temperature = (loss.degree() == 0 ? 1 : scale) / unit * (loss.degree() == 2 ? scale : 1);
        return new Criterion(
                new Tuned(loss, scale, loss.hasBandwidth() ? bandwidth : 0, 0),
                Arrays.stream(precisions).map(each -> temperature * each).toArray(),
                GramPenalty.NONE,
                rowNoise,
                colNoise,
                true);
    }

    /** Takes a sample of surprises, and the typical width of their cells, which the rows' scales become relative to. */
    static Uncertainty uncertainty(
            double[] rowScale,
            double[] colScale,
            double[] surprises,
            double typical,
            double[] colDeviations,
            double[] rowSpread) {
        Reliability rows = new Reliability(rowScale, new double[rowScale.length]);
        return Uncertainty.of(rows, new Reliability(colScale, new double[colScale.length]), surprises, true)
                .rescaled(typical, typical)
                .forNewRows(typical, colDeviations, rowSpread);
    }

    /** Returns a unit in which no error's square overflows. Takes the scaling's unit, and the largest value's size. */
    static double errorUnit(double unit, double largest) {
        return Math.max(unit, 1e-100 * largest);
    }

    /** Takes the factor by which neighbours shrink each column's errors. */
    private Uncertainty uncertainty(double[] gains) {
        int[] sample = Arrays.stream(Sizes.positions(swept.size(), Math.min(swept.size(), Uncertainty.SAMPLE)))
                .filter(cell -> columns.get(cells.col(cell)).hasInterval())
                .toArray();
        double[] surprises = new double[Math.max(sample.length, 1)];
        for (int i = 0; i < sample.length; i++) {
            surprises[i] = table.surprise(sample[i]);
        }
        double typical = columns.all(kind -> kind == Kind.NUMBER)
                ? Sizes.median(Arrays.stream(sample).mapToDouble(table::width).toArray())
                : 1;
        double[] colScale = new double[gains.length];
        Arrays.setAll(colScale, slot -> table.colScale[slot] * gains[slot]);
        return uncertainty(
                table.rowScale,
                colScale,
                surprises,
                typical,
                table.colDeviations(fit.engine.noise().common()),
                folding.rowSpread());
    }

    /** Real values have the MAD of their left-out errors, and outcomes and counts the root mean square. */
    private double[] colErrors(double[] gains) {
        double[] errors = new double[swept.size()];
        Arrays.setAll(errors, table::leftOutError);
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
        double unit = errorUnit(fit.scaling.unit(), Sizes.max(fit.table.values()));
        return Math.min(unit * Math.sqrt(table.squares(unit, machine.workers()) / swept.size()), Double.MAX_VALUE);
    }
}
