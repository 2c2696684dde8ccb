package org.rankfit.internal.recipe;

import java.util.function.Function;
import org.rankfit.internal.objective.Objective;

/** Fits a model from its start and from any number of random ones, and keeps the best. */
public final class Restarts {

    private Restarts() {}

    public static Descent best(Context context, Evidence evidence, int rank, Function<Descent, double[]> firstStart) {
        Descent best = new Descent(context, evidence, rank);
        new Recipe(best).run(firstStart.apply(best));
        for (int restart = 0;
                restart < context.settings().restarts() && context.budget().renew();
                restart++) {
            Descent other = new Descent(context, evidence, rank);
            new Recipe(other).run(Starts.random(other));
            best = better(best, other);
        }
        return best;
    }

    /** Each fit tuned its own loss and ridge, so both are judged by those of the one that found less noise. */
    private static Descent better(Descent first, Descent second) {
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
