package org.rankfit.internal.recipe;

import java.util.function.Function;
import org.rankfit.internal.objective.Objective;

/** Fits a model from its start and from any number of random ones, and keeps the best. */
public final class Restarts {

    private Restarts() {}

    /** Only the first fit may be annealed. That forgets its start, so a second would end in the same place. */
    public static Descent best(Context context, Evidence evidence, int rank, Function<Descent, double[]> firstStart) {
        Descent best =
                Escalation.fit(new Descent(context, evidence, rank), firstStart, Annealing.serves(context.settings()));
        for (int restart = 0;
                restart < context.settings().restarts() && context.budget().renew();
                restart++) {
            // Once L-BFGS has lost to a stronger solver, the best fit's settings name that one.
            best = better(best, Escalation.fit(new Descent(best.context(), evidence, rank), Starts::random, false));
        }
        return best;
    }

    /** Each fit tuned its own loss and ridge, so both are judged by those of the one that found less noise. */
    static Descent better(Descent first, Descent second) {
        Descent judge = second.loss().scale() < first.loss().scale() ? second : first;
        Descent other = judge == first ? second : first;
        Objective objective = judge.objective();
        double own = objective.value();
        double[] point = objective.point().clone();
        objective.moveTo(other.objective().point());
        boolean beaten = objective.value() < own;
        objective.moveTo(point);
        return beaten ? other : judge;
    }
}
