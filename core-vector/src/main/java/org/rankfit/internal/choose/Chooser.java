package org.rankfit.internal.choose;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.family.Fitted;
import org.rankfit.internal.family.Giant;
import org.rankfit.internal.family.Scaling;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.MixSearch;
import org.rankfit.internal.recipe.Starts;

/**
 * Chooses whatever the settings leave open, on held-out measurements, and fits the winner on them all. The candidates
 * come simplest first, and a later one must be clearly better.
 */
public final class Chooser {

    /** Offsets need this many rows and columns to be told from a component. */
    private static final int FEWEST_LINES = 3;

    /**
     * A better loss does not take a plain model's errors down to this share, so it is not tried against a rival there.
     */
    private static final double OUT_OF_REACH = 0.8;

    /** So many cells for each degree of freedom leave a plain model little error of its own. */
    private static final double AMPLE = 5;

    /** Below so many cells, trying the averaged models takes under a second. */
    private static final double CHEAP = 10_000;

    private final Context context;
    private final Evidence all;
    private final Settings asked;
    private final Search search;
    private final Optional<Function<Descent, double[]>> start;

    /** Takes the start that the user asked for, if any. */
    public Chooser(Context context, Evidence all, Optional<Function<Descent, double[]>> start) {
        this.context = context;
        this.all = all;
        this.start = start;
        asked = context.settings();
        search = new Search(context);
    }

    public Chosen run() {
        LossKind loss = asked.loss().kind() == LossKind.AUTO
                ? LossKind.ADAPTIVE
                : asked.loss().kind();
        if (asked.rank().isPresent() && !search.choosesLoss() && !allowsOffsets()) {
            return Chosen.unjudged(
                    finish(new Plan.OfMinimum(loss, Scaling.PLAIN, asked.rank().getAsInt(), Starts::spectral)),
                    Chosen.Basis.GIVEN);
        }
        Optional<Fitted> exact = new ExactSearch(search, all).find();
        if (exact.isPresent()) {
            return Chosen.unjudged(finish(Plan.from(exact.get(), loss)), Chosen.Basis.EXACT_FIT);
        }
        Verdict verdict = judge();
        Chosen.Basis basis = verdict.heldOut == 0 ? Chosen.Basis.LEFT_OUT : Chosen.Basis.HELD_OUT;
        return new Chosen(
                finish(verdict.plan), basis, verdict.heldOut, search.trials(), verdict.uncertainty, verdict.isBlind);
    }

    /** All that outlives the search, so that its candidates' memory is free for the last fit. */
    private record Verdict(Plan plan, int heldOut, Optional<Uncertainty> uncertainty, boolean isBlind) {}

    /** The best model, and its stand-in from the choice of the rank if it is a minimum. */
    private record Winner(Candidate best, @Nullable Candidate pilot) {}

    private Verdict judge() {
        Optional<Evidence> part = Submatrix.of(all, context);
        Holdout holdout = Holdout.of(part.orElse(all), context.random());
        Winner winner = winner(holdout);
        Plan plan = winner.best.plan();
        if (part.isPresent() && winner.pilot != null) {
            // All the measurements may show components that a part did not.
            holdout = Holdout.of(all, context.random());
            Scaling scaling = winner.pilot.fitted().frame().scaling();
            Candidate whole = new MinimumSearch(search, holdout, scaling).rankFrom(winner.pilot);
            plan = Plan.from(whole.fitted(), plan.loss());
            winner = new Winner(whole, whole);
        } else if (part.isPresent() && plan instanceof Plan.OfMean mean) {
            plan = new Plan.OfRicherMean(mean);
        }
        Evidence held = holdout.held();
        return new Verdict(
                plan,
                held == null ? 0 : held.size(),
                part.isPresent() && winner.pilot == null ? Optional.empty() : holdout.uncertainty(winner.best.fitted()),
                holdout.isBlind(winner.best));
    }

    private Winner winner(Holdout holdout) {
        MinimumSearch plain = new MinimumSearch(search, holdout, Scaling.PLAIN);
        Candidate pilot = plain.rank();
        // A giant alone makes a component look sharp.
        boolean isSettled = plain.isSharp(pilot) && Giant.of(all).isEmpty() && !isLoose(pilot);
        if (!allowsOffsets() || holdout.held() == null || isSettled || search.isCancelled()) {
            return new Winner(plain.loss(pilot), pilot);
        }
        int width = MeanSearch.serves(asked) ? MeanSearch.width(asked, all) : 0;
        Winner richer =
                width > 0 ? new Winner(new MeanSearch(search, holdout).best(width), null) : framedMinimum(holdout);
        if (richer.best.errors().scale() < OUT_OF_REACH * pilot.errors().scale() && richer.best.clearlyBeats(pilot)) {
            return richer;
        }
        Winner simple = new Winner(plain.loss(pilot), pilot);
        // This is one comparison, not one of many along a path, so one standard error is enough.
        return richer.best.errors().beatBy(1, simple.best.errors()) ? richer : simple;
    }

    /** Few cells for each unknown leave a point estimate loose even at the right rank, and averaging may then gain. */
    private boolean isLoose(Candidate pilot) {
        return all.size() < Math.min(CHEAP, AMPLE * pilot.fitted().shape().degreesOfFreedom())
                && pilot.errors().scale() > Errors.NEGLIGIBLE;
    }

    /** Where the settings ask for a minimum, its offsets are fitted first and then held. */
    private Winner framedMinimum(Holdout holdout) {
        Candidate pilot = Scaling.suiting(holdout.training()).stream()
                .map(scaling -> new MinimumSearch(search, holdout, scaling).rank())
                .reduce(Candidate::unlessClearlyBeatenBy)
                .orElseThrow();
        return new Winner(
                new MinimumSearch(search, holdout, pilot.fitted().frame().scaling()).loss(pilot), pilot);
    }

    private boolean allowsOffsets() {
        return !asked.plain()
                && !all.semidefinite()
                && all.operator().cells().isPresent()
                && Math.min(all.operator().rows(), all.operator().cols()) >= FEWEST_LINES
                && asked.start().filter(first -> first.rank().isPresent()).isEmpty()
                && asked.loss().kind() != LossKind.CUSTOM
                && (asked.loss().link() == Link.IDENTITY || MeanSearch.serves(asked));
    }

    private Fitted finish(Plan plan) {
        Context last = search.finishing(plan.loss());
        LossSpec loss = last.settings().loss();
        if (plan instanceof Plan.OfMinimum minimum
                && loss.kind() == LossKind.COMBINED
                && loss.mix().isEmpty()) {
            last = last.with(last.settings().withLoss(loss.withMix(MixSearch.choose(last, all, minimum.rank()))));
        }
        return plan.fit(last, all, start);
    }
}
