package org.rankfit.internal.choose;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.Frame;
import org.rankfit.internal.recipe.MatrixSpace;
import org.rankfit.internal.recipe.Minimum;
import org.rankfit.internal.recipe.MixSearch;
import org.rankfit.internal.recipe.Starts;
import org.rankfit.internal.recipe.Units;
import org.rankfit.internal.solver.Budget;

/**
 * Finds the minimum of the papers' objective by descent. What the settings leave open, the rank and the loss, is chosen
 * on held-out measurements, and the winner is fitted on them all.
 */
public final class MinimumEngine {
    private final Context context;
    private final Data data;
    private final Evidence all;
    private final Settings asked;
    private final Search search;

    public MinimumEngine(Data data, Operator operator, Settings asked, Machine machine) {
        this.data = data;
        this.asked = asked;
        Units units = Units.of(data, operator, asked.loss());
        units.requireFor(asked.loss().kind());
        Budget budget = new Budget(asked.maxIterations(), asked.progress());
        context = new Context(machine, asked, units, budget, new SplittableRandom(asked.seed()));
        all = Evidence.of(data, operator, units, asked.loss());
        search = new Search(context);
    }

    /** Returns whether a problem is small enough for {@link #exact}. */
    public static boolean seeksExactFit(int measurements, Settings asked) {
        return ExactSearch.serves(measurements, asked);
    }

    /** Returns the model U Vᵀ. */
    public Estimate plain() {
        if (asked.solver().isMatrixSpace()) {
            return estimate(Chosen.unjudged(Minimum.plain(MatrixSpace.fit(context, all)), Chosen.Basis.GIVEN));
        }
        if (asked.rank().isPresent() && !search.choosesLoss()) {
            Minimum fitted = finish(lastLoss(), plainFrame(all), asked.rank().getAsInt(), Starts::spectral);
            return estimate(Chosen.unjudged(fitted, Chosen.Basis.GIVEN));
        }
        return exact().orElseGet(() -> judged(MinimumEngine::plainFrame, Submatrix.of(all, context)));
    }

    /** Returns the plain model that fits every measurement of a small problem, if there is one. */
    public Optional<Estimate> exact() {
        return new ExactSearch(search, all).find().map(exact -> {
            Minimum fitted = finish(lastLoss(), exact.frame(), exact.shape().rank(), resumed(exact));
            return estimate(Chosen.unjudged(fitted, Chosen.Basis.EXACT_FIT));
        });
    }

    /** Returns the minimum within the offsets, spreads and noise scales of a sweep, at the rank of the settings. */
    public Estimate framed(Estimate swept) {
        Model model = swept.model();
        Frame frame = Frame.unfolded(
                        model.rows().slots(),
                        model.cols().slots(),
                        swept.report().rank(),
                        context.units().value())
                .withNoise(swept.criterion().rowNoise(), swept.criterion().colNoise());
        return search.choosesLoss()
                ? judged(evidence -> frame, Optional.empty())
                : estimate(Chosen.unjudged(
                        finish(lastLoss(), frame, swept.report().rank(), Starts::spectral), Chosen.Basis.GIVEN));
    }

    /**
     * Takes a sweep that has met the limit of single precision to the end. Its offsets become components, since they
     * must move too, and more components are sought if the fit is then not exact.
     *
     * @param resolution the size of the sweep's errors, over its spreads
     */
    public Estimate polished(Estimate swept, double resolution) {
        ExactStart start = new ExactStart(swept, resolution, context.units());
        LossKind loss = search.choosesLoss() && start.isClean() ? LossKind.SQUARED : lastLoss();
        Minimum fitted = finish(loss, start.frame(), start.rank(), start::point);
        if (asked.rank().isPresent()) {
            return estimate(
                    Chosen.unjudged(start.atRank(fitted, asked.rank().getAsInt(), this::finish), Chosen.Basis.GIVEN));
        }
        if (Sizes.mad(fitted.descent().objective().residuals()) < Errors.NEGLIGIBLE * start.spread()
                || fitted.outcome().endsFit()) {
            return estimate(Chosen.unjudged(fitted, Chosen.Basis.EXACT_FIT));
        }
        Holdout holdout = Holdout.of(all, context.random());
        LossKind pilot = loss.hasBandwidth() ? LossKind.CAUCHY : loss;
        Candidate best =
                new MinimumSearch(search, holdout, start.frame()).rankFrom(pilot, start.rank(), resumed(fitted));
        return estimate(chosen(holdout, best, loss));
    }

    private Estimate judged(Function<Evidence, Frame> frame, Optional<Evidence> part) {
        Holdout holdout = Holdout.of(part.orElse(all), context.random());
        MinimumSearch path = new MinimumSearch(search, holdout, frame.apply(holdout.training()));
        Candidate pilot = path.rank();
        Candidate best = path.loss(pilot);
        LossKind loss = search.choosesLoss() ? best.fitted().loss().kind() : lastLoss();
        if (part.isPresent()) {
            // All the measurements may show components that a part did not.
            holdout = Holdout.of(all, context.random());
            best = new MinimumSearch(search, holdout, frame.apply(all))
                    .rankFrom(pilot.fitted().loss().kind(), pilot.rank(), Starts::spectral);
        }
        return estimate(chosen(holdout, best, loss));
    }

    private Chosen chosen(Holdout holdout, Candidate best, LossKind loss) {
        Evidence held = holdout.held();
        Optional<Uncertainty> uncertainty = holdout.uncertainty(best.fitted());
        boolean isBlind = holdout.isBlind(best);
        Frame frame = best.fitted().frame().isPlain()
                ? plainFrame(all)
                : best.fitted().frame();
        return new Chosen(
                finish(loss, frame, best.rank(), resumed(best.fitted())),
                held == null ? Chosen.Basis.LEFT_OUT : Chosen.Basis.HELD_OUT,
                held == null ? 0 : held.size(),
                search.trials(),
                uncertainty,
                isBlind);
    }

    /** Someone who steers the solver wants to see it work, and not to have it handed the search's answer. */
    private Minimum finish(LossKind loss, Frame frame, int rank, Function<Descent, double[]> from) {
        Context last = search.finishing(loss);
        LossSpec spec = last.settings().loss();
        if (loss == LossKind.COMBINED && spec.mix().isEmpty()) {
            last = last.with(last.settings().withLoss(spec.withMix(MixSearch.choose(last, frame.apply(all), rank))));
        }
        return Minimum.fit(
                last, all, frame, rank, asked.steersSolver() ? descent -> Starts.asked(descent, data) : from);
    }

    private LossKind lastLoss() {
        return asked.loss().kind() == LossKind.AUTO
                ? LossKind.ADAPTIVE
                : asked.loss().kind();
    }

    private Estimate estimate(Chosen chosen) {
        return new MinimumEstimate(data, asked, chosen).estimate();
    }

    private static Function<Descent, double[]> resumed(Minimum reached) {
        return Starts.resized(reached.shape(), reached.point());
    }

    private static Frame plainFrame(Evidence evidence) {
        return Frame.plain(evidence.operator().rows(), evidence.operator().cols());
    }
}
