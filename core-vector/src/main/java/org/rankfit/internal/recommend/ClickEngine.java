package org.rankfit.internal.recommend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Attempt;
import org.rankfit.internal.model.CellCounts;
import org.rankfit.internal.model.ClickWeights;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Traits;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.sweep.ClickCells;
import org.rankfit.internal.sweep.ClickSweep;

/** Fits clicks from end to end: it chooses the settings on held-out clicks, and then sweeps all of them. */
public final class ClickEngine {
    /** Candidates are compared after so many sweeps. */
    private static final int TRIAL_SWEEPS = 6;

    /** The last fit ends when a sweep changes the loss by less than this share, and lists no longer improve. */
    private static final double SETTLED = 2e-4;

    private static final int MOST_SWEEPS = 40;

    /** Bytes for each click: the problem's, its sorting, and three copies by row and by column. */
    private static final int CELL = 90;

    /** Bytes for each entry of a factor: itself, its table, and the copies that become the model. */
    private static final int ENTRY = 40;

    /** A component below this share of the largest changes no list. */
    private static final double NEGLIGIBLE = 1e-3;

    private final Data data;
    private final Settings settings;
    private final Machine machine;
    private final ClickCells cells;
    private final double usualCount;
    private final List<Attempt> trials = new ArrayList<>();
    private boolean cancelled;

    public ClickEngine(Data data, Settings settings, Machine machine) {
        this.data = data;
        this.settings = settings;
        this.machine = machine;
        requireHeap(settings.rank().orElse(1));
        double[] values = data.values();
        double[] weights = data.weights();
        // Counts are sorted in single precision, so they are brought near 1 first.
        double unit = Sizes.typical(values);
        cells = ClickCells.of(
                data.cells(),
                cell -> values[cell] == 0
                        ? 0
                        : Math.max(
                                Float.MIN_NORMAL,
                                Math.min(
                                        values[cell] / unit * (weights == null ? 1 : weights[cell]), Float.MAX_VALUE)));
        double median = cells.median();
        cells.replace(count -> ClickWeights.confidence(count, median));
        usualCount = Math.min(median * unit, Double.MAX_VALUE);
    }

    public Result fit(Decision backend) {
        ClickSpec spec = choose();
        ClickSweep sweep = started(cells, spec);
        Budget budget = new Budget(settings.maxIterations(), settings.progress());
        budget.enter("sweeping");
        double loss = Double.POSITIVE_INFINITY;
        boolean settled;
        do {
            sweep.sweep();
            double before = loss;
            loss = sweep.loss();
            budget.spend(loss);
            settled = Math.abs(before - loss) <= SETTLED * loss;
        } while (!settled
                && !cancelled
                && budget.iterations() < MOST_SWEEPS
                && budget.end().isEmpty());
        sweep.finish();
        List<Decision> decisions = new ArrayList<>(decisions(spec));
        decisions.add(backend);
        double[] values =
                Svd.ofProduct(sweep.rows(), sweep.cols(), machine.kernels()).values();
        double rmse = clickedRmse(sweep);
        Report report = new Report(
                data.values().length,
                spec.rank(),
                Sizes.countAbove(values, NEGLIGIBLE * values[0]),
                values,
                machine.kernels().name(),
                settled,
                budget.iterations(),
                loss,
                rmse,
                rmse,
                new double[0],
                decisions,
                List.copyOf(trials),
                settled
                        ? List.of()
                        : List.of("The fit ended after " + Figures.count(budget.iterations(), "sweep")
                                + ", while its loss was still changing."));
        return result(sweep, spec, report);
    }

    private ClickSpec choose() {
        ClickHoldout holdout = new ClickHoldout(cells, new SplittableRandom(settings.seed()));
        ClickSearch search =
                new ClickSearch(spec -> judge(spec, holdout), settings.rank(), Math.min(cells.rows(), cells.cols()));
        return holdout.canJudge() ? search.choose(data.schema().traits().hasFeatures()) : search.unjudged();
    }

    /** Once the user has cancelled, no candidate gains, which ends the search. */
    private double judge(ClickSpec spec, ClickHoldout holdout) {
        if (cancelled) {
            return 0;
        }
        String name = "clicks of weight " + Figures.of(1 + spec.weight()) + ", ridge " + Figures.of(spec.ridge(cells))
                + (spec.features() ? ", features" : "");
        ClickSweep sweep = started(holdout.training, spec);
        for (int done = 0; done < TRIAL_SWEEPS; done++) {
            Budget.checkInterrupt();
            sweep.sweep();
        }
        sweep.finish();
        double ndcg = holdout.ndcg(sweep.rows(), sweep.cols(), machine);
        trials.add(new Attempt(name, spec.rank(), 1 - ndcg));
        cancelled = !settings.progress().keepGoing("trying " + name, trials.size(), 1 - ndcg);
        return ndcg;
    }

    private ClickSweep started(ClickCells clicks, ClickSpec spec) {
        requireHeap(spec.rank());
        ClickSweep sweep = new ClickSweep(
                clicks, spec.rank(), spec.weight(), spec.ridge(clicks), machine, new SplittableRandom(settings.seed()));
        Traits traits = data.schema().traits();
        if (spec.features() && traits.rowFeatures() != null) {
            sweep.useFeatures(true, traits.rowFeatures().bySlot(data.rows()));
        }
        if (spec.features() && traits.colFeatures() != null) {
            sweep.useFeatures(false, traits.colFeatures().bySlot(data.cols()));
        }
        return sweep;
    }

    private void requireHeap(int rank) {
        double lines = (double) data.rows().slots() + data.cols().slots();
        Heap.require(
                (double) CELL * data.values().length + ENTRY * lines * rank,
                "fitting " + Figures.count(data.values().length, "click") + " at rank " + rank);
    }

    private List<Decision> decisions(ClickSpec spec) {
        String why = trials.isEmpty()
                ? "the usual; there are too few clicks to hold any out"
                : "the best of " + trials.size() + " by held-out nDCG";
        String rank = Integer.toString(spec.rank());
        return List.of(
                settings.rank().isPresent() ? Decision.given("rank", rank) : Decision.chosen("rank", rank, why),
                new Decision(
                        "model",
                        "implicit",
                        spec.features() ? "implicit, features" : "implicit",
                        "absent cells are weak zeros"),
                Decision.chosen("click weight", Figures.of(1 + spec.weight()), why),
                Decision.chosen("ridge", Figures.of(spec.ridge(cells)), why));
    }

    private double clickedRmse(ClickSweep sweep) {
        double sum = 0;
        for (int row = 0; row < cells.rows(); row++) {
            for (int cell = cells.first(row); cell < cells.first(row + 1); cell++) {
                double error = 1 - sweep.rows().rowDot(row, sweep.cols(), cells.col(cell));
                sum += error * error;
            }
        }
        return Math.sqrt(sum / cells.size());
    }

    /** Scores have no noise, so the uncertainty says only that it is not of cells. */
    private Result result(ClickSweep sweep, ClickSpec spec, Report report) {
        double[] ridge = new double[spec.rank()];
        Arrays.fill(ridge, spec.ridge(cells));
        return new Result(
                Model.of(
                        new Side(data.rows(), sweep.rows()),
                        new Side(data.cols(), sweep.cols()),
                        false,
                        Link.IDENTITY,
                        1,
                        LossKind.SQUARED),
                new Criterion(
                        new Tuned(LossKind.SQUARED, 1, 0, 0),
                        ridge,
                        GramPenalty.NONE,
                        new double[0],
                        new double[0],
                        false),
                Uncertainty.of(Reliability.even(cells.rows()), Reliability.even(cells.cols()), new double[1], false),
                report,
                Outliers.NONE,
                new CellCounts(cells.rowCounts(), cells.colCounts()),
                new ClickWeights(spec.weight(), usualCount, sweep.rowRidge()),
                false);
    }
}
