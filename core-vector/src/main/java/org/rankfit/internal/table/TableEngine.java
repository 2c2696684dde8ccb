package org.rankfit.internal.table;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Curvature;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.StartSpec;
import org.rankfit.internal.model.Traits;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.Outcome;
import org.rankfit.internal.sweep.MemoryEstimate;
import org.rankfit.internal.sweep.SweepEngine;

/** Fits a table from end to end: it reads the columns' kinds, chooses a model, sweeps it, and returns the estimate. */
public final class TableEngine {
    private final Data data;
    private final Settings settings;
    private final Machine machine;
    private final Table table;
    private final Budget budget;
    private double resolution;

    public TableEngine(Data data, Settings settings, Machine machine) {
        this.data = data;
        this.settings = settings;
        this.machine = machine;
        Cells cells = data.cells();
        MemoryEstimate.requireSweep(cells.measurements(), cells.rows(), cells.cols(), settings.rank());
        table = Table.of(data, settings.loss().kind().isLikelihood());
        budget = new Budget(settings.maxIterations(), settings.progress());
    }

    /** Fits the table. With {@code findsKinds} false, only the loss and the user say what the columns hold. With {@code curves} false, no neighbours are sought. */
    public Estimate fit(boolean findsKinds, boolean curves) {
        Selector selector = new Selector(table, settings, machine);
        ModelSpec spec = selector.choose(Kinds.of(data, settings.loss(), findsKinds));
        int attempt = bestAttempt(spec);
        TableFit fit = started(spec, attempt);
        Outcome outcome = fit.engine.run(budget, settings.tolerance());
        boolean isExact = fit.engine.isExact() && spec.columns().all(kind -> kind == Kind.NUMBER) && !outcome.endsFit();
        resolution = isExact ? SweepEngine.RESOLUTION * fit.scaling.unit() : 0;
        TableEstimate result = new TableEstimate(data.rows(), data.cols(), fit, machine);
        // Neighbours go beyond any rank, so they are left out where the user has said what the model is.
        boolean mayCurve = curves
                && findsKinds
                && data.schema().isTable()
                && settings.rank().isEmpty()
                && !isExact
                && !outcome.endsFit();
        Optional<Curvature> curvature =
                mayCurve ? Curves.learn(fit, result.cells(), machine, settings.seed()) : Optional.empty();
        Estimate estimate = result.estimate(outcome, budget.iterations(), curvature);
        List<Decision> decisions = SweepDecisions.of(
                settings,
                spec,
                estimate.report().rank(),
                curvature.isPresent(),
                estimate.criterion(),
                selector.trials().size(),
                isWarm(spec));
        return estimate.with(estimate.report().with(table.values().length, decisions, selector.trials(), List.of()));
    }

    /** Returns the size of the last fit's errors if they were too small for the sweep's precision, and otherwise 0. */
    public double resolution() {
        return resolution;
    }

    /** Restarts are compared by their left-out loss. Only one fit is held at a time, so the best is then run again. */
    private int bestAttempt(ModelSpec spec) {
        int best = 0;
        double lowest = Double.POSITIVE_INFINITY;
        for (int attempt = 0; settings.restarts() > 0 && attempt <= settings.restarts(); attempt++) {
            SweepEngine engine = started(spec, attempt).engine;
            engine.run(budget, settings.tolerance());
            if (engine.loss() < lowest) {
                lowest = engine.loss();
                best = attempt;
            }
            if (!budget.renew() || engine.isExact()) {
                break;
            }
        }
        return best;
    }

    private TableFit started(ModelSpec spec, int attempt) {
        TableFit fit =
                new TableFit(table, spec, data.given(), machine, new SplittableRandom(settings.seed() + attempt));
        Traits traits = data.schema().traits();
        if (traits.rowFeatures() != null) {
            fit.whole.useFeatures(true, traits.rowFeatures().bySlot(data.rows()));
        }
        if (traits.colFeatures() != null) {
            fit.whole.useFeatures(false, traits.colFeatures().bySlot(data.cols()));
        }
        budget.enter("sweeping");
        StartSpec start = attempt == 0 ? settings.start().orElse(null) : null;
        if (start instanceof StartSpec.Given given) {
            if (given.left().rows() != data.rows().size()
                    || given.right().rows() != data.cols().size()
                    || given.left().rank() != given.right().rank()) {
                throw new IllegalArgumentException("the start's factors are "
                        + given.left().rows() + " x " + given.left().rank() + " and "
                        + given.right().rows() + " x " + given.right().rank() + ", but the matrix is "
                        + data.rows().size() + " x " + data.cols().size());
            }
            Factor right = data.cols().slotRows(given.right());
            fit.start(
                    data.rows().slotRows(given.left()),
                    right.pickRows(
                            fit.encoding.slots().length, entry -> fit.encoding.slots()[entry]));
        } else if (start instanceof StartSpec.Warm warm && isWarm(spec)) {
            fit.start(warm.model().rows().factorFor(data.rows()), warmEntries(warm.model(), spec.columns()));
        }
        return fit;
    }

    /** An earlier model serves if the columns that it knows are encoded as they are now. */
    private boolean isWarm(ModelSpec spec) {
        return settings.start().orElse(null) instanceof StartSpec.Warm warm
                && IntStream.range(0, spec.columns().size()).allMatch(slot -> {
                    Column now = spec.columns().get(slot);
                    int known = earlierSlot(warm.model(), slot);
                    Column before = warm.model().columns().get(known);
                    return known < 0
                            ? now.levels().isEmpty()
                            : now.kind() == before.kind() && now.levels().equals(before.levels());
                });
    }

    private Factor warmEntries(Model earlier, Columns columns) {
        Factor entries = Factor.zeros(columns.entries(), earlier.entries().rank());
        for (int slot = 0; slot < columns.size(); slot++) {
            int known = earlierSlot(earlier, slot);
            for (int level = 0; level < columns.get(slot).entries(); level++) {
                double[] row = known < 0
                        ? earlier.cols().row(known)
                        : earlier.entries().row(earlier.columns().first(known) + level);
                System.arraycopy(row, 0, entries.values(), entries.start(columns.first(slot) + level), row.length);
            }
        }
        return entries.scaleColumns(c -> 1 / earlier.linkScale());
    }

    private int earlierSlot(Model earlier, int slot) {
        return earlier.cols().axis().slotOf(data.cols().label(data.cols().indexOfSlot(slot)));
    }
}
