package org.rankfit.internal.choose;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.rankfit.internal.model.Attempt;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.solver.Budget;

/** What all the candidates of a search share: the user's settings, the progress callback and the record. */
final class Search {

    /** A candidate that needs more steps than this can be judged before it has taken them. */
    private static final int STEPS_PER_CANDIDATE = 400;

    private final Context context;
    private final List<Attempt> trials = new ArrayList<>();
    private boolean cancelled;

    Search(Context context) {
        this.context = context;
    }

    Settings asked() {
        return context.settings();
    }

    /** Returns whether the search may choose the loss. */
    boolean choosesLoss() {
        return asked().loss().kind() == LossKind.AUTO
                && asked().loss().bandwidth().isEmpty();
    }

    List<Attempt> trials() {
        return List.copyOf(trials);
    }

    boolean isCancelled() {
        return cancelled;
    }

    /**
     * Returns the context of a candidate, which gets the default solver and stopping rule whatever the last fit will.
     */
    Context trying(String description, LossKind loss) {
        Settings settings = asked();
        // A ridge has the unit of its loss, so a stand-in for the user's loss goes without the user's ridge.
        OptionalDouble ridge =
                choosesLoss() || loss == settings.loss().kind() ? settings.ridge() : OptionalDouble.empty();
        return withBudget(
                settings.forCandidate(loss, ridge),
                Math.min(settings.maxIterations(), STEPS_PER_CANDIDATE),
                stage -> "trying " + description);
    }

    /** Returns the context of the last fit. If the search was cancelled, that ends after one step. */
    Context finishing(LossKind loss) {
        return withBudget(asked().withLoss(asked().loss().withKind(loss)), asked().maxIterations(), stage -> stage);
    }

    Candidate record(String model, Candidate candidate) {
        Errors errors = candidate.errors();
        trials.add(new Attempt(
                model,
                candidate.rank(),
                errors.mean() * (errors.ofLikelihood() ? 1 : context.units().residual())));
        return candidate;
    }

    private Context withBudget(Settings settings, int maxSteps, UnaryOperator<String> describe) {
        Budget budget = new Budget(maxSteps, (stage, iteration, objective) -> {
            cancelled = !settings.progress().keepGoing(describe.apply(stage), iteration, objective);
            return !cancelled;
        });
        return new Context(context.machine(), settings, context.units(), budget, context.random());
    }
}
