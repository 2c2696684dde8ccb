package org.rankfit.internal.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.internal.model.Attempt;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.CellCounts;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.partitions.Sum;
import org.rankfit.internal.partitions.Totals;
import org.rankfit.internal.predict.OrdinaryErrors;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.Outcome;
import org.rankfit.internal.sweep.SweepEngine;
import org.rankfit.internal.sweep.SweepPartition;

/**
 * The default fit of a matrix that lies in partitions, as {@link TableEngine} is for a table in one heap. It chooses the
 * model from samples, runs the sweep, and makes the account from the partitions' sums.
 */
public final class MatrixPlan {
    private final Settings settings;
    private final ModelSpec spec;
    private final MatrixSpec shared;
    private final Likelihoods likelihoods;
    private final List<Attempt> trials;

    /** What no sample tells of the values. */
    public record Extremes(long count, double lowest, double highest, boolean isWhole, boolean hasZero)
            implements Sum<Extremes> {

        public static Extremes of(double[] values) {
            DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
            return new Extremes(
                    values.length,
                    range.getMin(),
                    range.getMax(),
                    Arrays.stream(values).allMatch(value -> value == Math.rint(value)),
                    Arrays.stream(values).anyMatch(value -> value == 0));
        }

        @Override
        public Extremes plus(Extremes other) {
            return new Extremes(
                    count + other.count,
                    Math.min(lowest, other.lowest),
                    Math.max(highest, other.highest),
                    isWhole && other.isWhole,
                    hasZero || other.hasZero);
        }
    }

    /** A sweep that has ended. */
    public record Ended(SweepEngine engine, Outcome outcome, int iterations, int effectiveRank) {}

    /** Takes a part of the matrix to try models on, and values from all of it. */
    public MatrixPlan(Data part, double[] sample, Extremes extremes, Settings settings, Machine machine) {
        this.settings = settings;
        Profile whole = Profile.of(sample, new int[] {sample.length}, cell -> 0)[0].within(extremes);
        boolean isBinary = whole.isBinary() && whole.lowest() < whole.highest();
        Settings resolved = isBinary ? settings.withLoss(LossSpec.of(LossKind.LOGISTIC)) : settings;
        Table table = Table.of(part, false);
        Selector selector = new Selector(table, resolved, machine);
        spec = selector.choose(Kinds.of(part, whole, resolved.loss(), !isBinary));
        trials = selector.trials();
        Kind kind = spec.columns().get(0).kind();
        double[] measure = kind.isReal()
                ? Scaling.ofMatrix(MatrixSpec.encoded(spec.columns().get(0), sample))
                : new double[] {0, 1};
        double unit = spec.scaling() == Scaling.By.MATRIX
                ? measure[1]
                : Scaling.of(
                                spec.scaling(),
                                part.cells(),
                                MatrixSpec.encoded(spec.columns().get(0), part.values()),
                                col -> true)
                        .unit();
        shared = new MatrixSpec(spec, measure[0], unit, Math.max(extremes.highest, -extremes.lowest));
        likelihoods = new Likelihoods(spec, unit, () -> {
            throw new IllegalArgumentException("a loss of your own needs all the cells on one machine");
        });
    }

    public MatrixSpec spec() {
        return shared;
    }

    /** Returns the law of the errors of sound measurements. The rarity of an outcome is no error of any size. */
    public OrdinaryErrors ordinary(MatrixPartition.Sums sums) {
        double[] rarities = sums.errors().field(3);
        return shared.column.hasInterval()
                ? OrdinaryErrors.fit(rarities.length, i -> rarities[i], SweptCells.LEAST_SCALE)
                : OrdinaryErrors.gaussian();
    }

    public Ended sweep(Partitions<SweepPartition> partitions) {
        SweepEngine engine = new SweepEngine(partitions, likelihoods.all(), spec.rank());
        if (shared.isOfCounts()) {
            engine.startOffsets();
        }
        Budget budget = new Budget(settings.maxIterations(), settings.progress());
        budget.enter("sweeping");
        Outcome outcome = engine.run(budget, settings.tolerance());
        Ended ended = new Ended(engine, outcome, budget.iterations(), engine.effectiveRank());
        engine.finish();
        return ended;
    }

    /** Returns the result with one row and one column, which are the means of all. */
    public Result result(Ended ended, MatrixPartition.Sums sums, long cells, Decision backend, List<String> warnings) {
        FittedLines row = FittedLines.mean(sums.lines().rows());
        FittedLines col = FittedLines.mean(sums.lines().cols());
        int rank = sums.precisions().length;
        Criterion criterion = TableEstimate.criterion(
                likelihoods,
                shared.unit,
                1,
                ended.engine.noise().common(),
                sums.precisions(),
                row.noise(),
                col.noise());
        List<Decision> decisions =
                new ArrayList<>(SweepDecisions.of(settings, spec, rank, false, criterion, trials.size(), false));
        decisions.add(backend);
        double rmse = Math.min(shared.errorUnit * Math.sqrt(sums.squares() / (double) cells), Double.MAX_VALUE);
        Report report = new Report(
                (int) Math.min(cells, Integer.MAX_VALUE),
                rank,
                ended.effectiveRank,
                Svd.ofGrams(
                                centred(sums.grams().rows(), rank, rank + 1),
                                centred(sums.grams().cols(), rank, rank),
                                new ScalarKernels())
                        .values(),
                backend.used(),
                ended.outcome == Outcome.CONVERGED,
                ended.iterations,
                ended.engine.loss() * (double) cells,
                rmse,
                shared.column.kind().isReal() ? Sizes.mad(sums.errors().field(0)) : rmse,
                new double[0],
                decisions,
                trials,
                warnings);
        double rows = sums.lines().rows().get(rank + 2);
        Side right = new Side(Axis.full(1), col.factor());
        return new Result(
                new Model(
                        new Side(Axis.full(1), row.factor()),
                        right,
                        false,
                        spec.link(),
                        1,
                        Columns.shared(shared.column, 1),
                        right.slots(),
                        null,
                        null),
                criterion,
                TableEstimate.uncertainty(
                        row.scale(),
                        col.scale(),
                        shared.column.hasInterval() ? sums.errors().field(2).clone() : new double[1],
                        shared.column.kind() == Kind.NUMBER
                                ? Sizes.median(sums.errors().field(1).clone())
                                : 1,
                        col.deviation(),
                        Arrays.stream(sums.spreads().values())
                                .map(sum -> Math.sqrt(sum / rows))
                                .toArray()),
                report,
                Outliers.NONE,
                new CellCounts(row.counts(), col.counts()),
                null,
                false);
    }

    /** Returns the Gram matrix of a factor's components about their levels, from that of the factor with its spreads. */
    private static Factor centred(Totals products, int rank, int spread) {
        Factor gram = Factor.of(products.values(), rank + 2, rank + 2);
        Factor centred = Factor.zeros(rank, rank);
        for (int a = 0; a < rank; a++) {
            for (int b = 0; b < rank; b++) {
                centred.set(
                        a, b, gram.get(a, b) - gram.get(a, spread) * gram.get(b, spread) / gram.get(spread, spread));
            }
        }
        return centred;
    }
}
