package org.rankfit.internal.recommend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Attempt;
import org.rankfit.internal.model.CellCounts;
import org.rankfit.internal.model.ClickWeights;
import org.rankfit.internal.model.Criterion;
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
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.sweep.ClickCells;
import org.rankfit.internal.sweep.ClickPartition;
import org.rankfit.internal.sweep.ClickSweep;

/** A fit of clicks, wherever they lie. It chooses the settings on held-out clicks, and then sweeps all of them. */
public final class ClickFit {
    /** Candidates are compared after so many sweeps. */
    private static final int TRIAL_SWEEPS = 6;

    /** The last fit ends when a sweep changes the loss by less than this share, and lists no longer improve. */
    private static final double SETTLED = 2e-4;

    private static final int MOST_SWEEPS = 40;

    /** Fewer held-out clicks than this judge no better than chance. */
    private static final int FEWEST_HELD = 30;

    /** A component below this share of the largest changes no list. */
    private static final double NEGLIGIBLE = 1e-3;

    /** Where the clicks lie. */
    public interface Source {
        /** Returns the size of all the clicks, or of those that a trial fits. */
        ClickCells.Size size(boolean ofTrial);

        /** Returns fresh partitions, with room for a rank. Those that were opened before are no longer needed. */
        Partitions<ClickPartition> open(boolean ofTrial, int rank, boolean features);

        boolean hasFeatures();
    }

    private final Source source;
    private final Settings settings;
    private final ClickCells.Size all;
    private final ClickCells.Size training;
    private final List<Attempt> trials = new ArrayList<>();
    private final ClickSpec spec;
    private final ClickSweep sweep;
    private final Budget budget;
    private double loss = Double.POSITIVE_INFINITY;
    private boolean settled;
    private boolean cancelled;

    /** Runs the fit. The partitions that were opened last then hold its factors. */
    public ClickFit(Source source, Settings settings) {
        this.source = source;
        this.settings = settings;
        all = source.size(false);
        training = source.size(true);
        ClickSearch search = new ClickSearch(this::judge, settings.rank(), Math.min(all.rows(), all.cols()));
        spec = all.clicks() - training.clicks() >= FEWEST_HELD
                ? search.choose(source.hasFeatures())
                : search.unjudged();
        sweep = started(false, spec);
        budget = new Budget(settings.maxIterations(), settings.progress());
        budget.enter("sweeping");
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
    }

    /** Returns the result with some lines. Scores have no noise, so the uncertainty says only that it is not of cells. */
    public Result result(
            Side rows, Side cols, CellCounts counts, int measurements, double usualCount, Decision backend) {
        double[] ridge = new double[spec.rank()];
        Arrays.fill(ridge, spec.ridge(all));
        return new Result(
                Model.of(rows, cols, false, Link.IDENTITY, 1, LossKind.SQUARED),
                new Criterion(
                        new Tuned(LossKind.SQUARED, 1, 0, 0),
                        ridge,
                        GramPenalty.NONE,
                        new double[0],
                        new double[0],
                        false),
                Uncertainty.of(
                        Reliability.even(rows.axis().slots()),
                        Reliability.even(cols.axis().slots()),
                        new double[1],
                        false),
                report(measurements, backend),
                Outliers.NONE,
                counts,
                new ClickWeights(spec.weight(), usualCount, sweep.rowRidge()),
                false);
    }

    private Report report(int measurements, Decision backend) {
        double[] values = Svd.ofGrams(sweep.gram(true), sweep.gram(false), new ScalarKernels())
                .values();
        double rmse = Math.sqrt(sweep.clickedSquares() / all.clicks());
        return new Report(
                measurements,
                spec.rank(),
                Sizes.countAbove(values, NEGLIGIBLE * values[0]),
                values,
                backend.used(),
                settled,
                budget.iterations(),
                loss,
                rmse,
                rmse,
                new double[0],
                decisions(backend),
                List.copyOf(trials),
                settled
                        ? List.of()
                        : List.of("The fit ended after " + Figures.count(budget.iterations(), "sweep")
                                + ", while its loss was still changing."));
    }

    /** Once the user has cancelled, no candidate gains, which ends the search. */
    private double judge(ClickSpec candidate) {
        if (cancelled) {
            return 0;
        }
        String name = "clicks of weight " + Figures.of(1 + candidate.weight()) + ", ridge "
                + Figures.of(candidate.ridge(all)) + (candidate.features() ? ", features" : "");
        ClickSweep trial = started(true, candidate);
        for (int done = 0; done < TRIAL_SWEEPS; done++) {
            Budget.checkInterrupt();
            trial.sweep();
        }
        trial.finish();
        double ndcg = HeldLists.ndcg(trial.partitions());
        trials.add(new Attempt(name, candidate.rank(), 1 - ndcg));
        cancelled = !settings.progress().keepGoing("trying " + name, trials.size(), 1 - ndcg);
        return ndcg;
    }

    private ClickSweep started(boolean ofTrial, ClickSpec model) {
        ClickCells.Size size = ofTrial ? training : all;
        return new ClickSweep(
                source.open(ofTrial, model.rank(), model.features()),
                size,
                model.rank(),
                model.weight(),
                model.ridge(size));
    }

    private List<Decision> decisions(Decision backend) {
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
                Decision.chosen("ridge", Figures.of(spec.ridge(all)), why),
                backend);
    }
}
