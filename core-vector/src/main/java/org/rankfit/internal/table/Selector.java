package org.rankfit.internal.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Attempt;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.solver.Budget;

/**
 * Makes the two choices that a sweep cannot learn: what the values are scaled by, and whether they are fitted as logs or
 * counts. Each candidate that the values make plausible gets a few sweeps, and all are compared by one score: the
 * density that they give the left-out values, in the values' own units.
 */
final class Selector {
    /** Candidates are compared at this rank, after so many sweeps. */
    private static final int QUICK_RANK = 6;

    private static final int QUICK_SWEEPS = 10;

    /** A column leaves its safe kind only for this gain in the log of the likelihood. */
    private static final double CLEAR_GAIN = 3;

    /** Logs serve the small values of a matrix at the cost of the large, so they must gain this much for each cell. */
    private static final double CLEAR_LOGS = 0.1;

    private final Table table;
    private @Nullable Table part;
    private final Settings settings;
    private final Machine machine;
    private final List<Attempt> trials = new ArrayList<>();

    @SuppressWarnings("ArrayRecordComponent")
    private record Scored(ModelSpec spec, double[] losses, boolean isExact) {
        double total() {
            return Sizes.sum(losses, 0, losses.length);
        }
    }

    Selector(Table table, Settings settings, Machine machine) {
        this.table = table;
        this.settings = settings;
        this.machine = machine;
    }

    /** Returns the candidates that were swept, each with its left-out error. */
    List<Attempt> trials() {
        return List.copyOf(trials);
    }

    ModelSpec choose(Kinds kinds) {
        ModelSpec base =
                new ModelSpec(kinds.safe(), kinds.profiles(), Scaling.By.MATRIX, settings.loss(), settings.rank());
        List<ModelSpec> candidates = scalings(base, kinds.safe());
        if (!kinds.isOpen()) {
            return candidates.size() == 1 ? candidates.get(0) : best(candidates).spec;
        }
        Scored safe = best(candidates);
        if (safe.isExact) {
            // Between two exact models the score only compares their rounding.
            return safe.spec;
        }
        Scored bold = best(scalings(base, kinds.bold()));
        if (kinds.alike()) {
            boolean ofLogs = !kinds.bold().all(kind -> kind != Kind.LOG);
            double margin = CLEAR_GAIN + (ofLogs ? CLEAR_LOGS * sample().values().length : 0);
            return bold.total() + margin < safe.total() ? bold.spec : safe.spec;
        }
        List<Column> mixed = IntStream.range(0, safe.losses.length)
                .mapToObj(slot ->
                        (bold.losses[slot] + CLEAR_GAIN < safe.losses[slot] ? kinds.bold() : kinds.safe()).get(slot))
                .toList();
        return mixed.equals(kinds.safe().distinct()) ? safe.spec : base.with(Columns.each(mixed), Scaling.By.COLUMN);
    }

    /** Only values of one real kind can share a scale, ratings share one already, and a user's loss needs their own. */
    private List<ModelSpec> scalings(ModelSpec base, Columns columns) {
        Kind first = columns.get(0).kind();
        if (!columns.all(kind -> kind == first)) {
            return List.of(base.with(columns, Scaling.By.COLUMN));
        }
        List<ModelSpec> candidates = new ArrayList<>(List.of(base.with(columns, Scaling.By.MATRIX)));
        boolean isOneScale = columns.isShared() && base.profile(0).step() > 0;
        if (first.isReal() && !isOneScale && settings.loss().kind() != LossKind.CUSTOM) {
            Cells cells = table.cells();
            double[] values = Encoding.of(cells, table.values(), columns).values();
            if (Scaling.differ(values, cells.colCounts(), cells::col)) {
                candidates.add(base.with(columns, Scaling.By.COLUMN));
            }
            // A row that lies wholly in a lump has no spread, and would seem to be predicted perfectly.
            boolean hasLumps = base.profiles().stream().anyMatch(Profile::isLumpy);
            if (!hasLumps && Scaling.differ(values, cells.rowCounts(), cells::row)) {
                candidates.add(base.with(columns, Scaling.By.ROW));
            }
        }
        return candidates;
    }

    private Scored best(List<ModelSpec> candidates) {
        return candidates.stream()
                .map(this::score)
                .min(Comparator.comparingDouble(scored -> scored.total() + scaledLines(scored.spec)))
                .orElseThrow();
    }

    /** A line's centre and spread were fitted to the very cells that judge them, which costs 1, as Akaike found. */
    private int scaledLines(ModelSpec spec) {
        return switch (spec.scaling()) {
            case MATRIX -> 0;
            case COLUMN -> sample().cells().cols();
            case ROW -> sample().cells().rows();
        };
    }

    private Table sample() {
        if (part == null) {
            part = table.sample();
        }
        return part;
    }

    private Scored score(ModelSpec spec) {
        Table sample = sample();
        int rank = Math.min(
                spec.rank().orElse(QUICK_RANK),
                Math.min(
                        QUICK_RANK,
                        Math.min(sample.cells().rows(), sample.cells().cols())));
        TableFit fit = new TableFit(sample, spec.withRank(rank), 0, machine, new SplittableRandom(settings.seed()));
        Budget budget = new Budget(QUICK_SWEEPS, settings.progress());
        budget.enter("trying " + spec.describe());
        fit.engine.run(budget, OptionalDouble.empty());
        Scored scored = new Scored(spec, fit.lossByColumn(), fit.engine.isExact());
        TableEstimate estimate = new TableEstimate(
                Axis.full(sample.cells().rows()), Axis.full(sample.cells().cols()), fit, machine);
        trials.add(new Attempt(spec.describe(), rank, estimate.meanError()));
        return scored;
    }
}
