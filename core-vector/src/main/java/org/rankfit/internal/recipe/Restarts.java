package org.rankfit.internal.recipe;

import java.util.function.Function;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.objective.Objective;

/** Fits a model from its start and from any number of random ones, and keeps the best. */
public final class Restarts {

    /** Annealing finds much the same basin from any start, so only one fit in so many may use it. */
    private static final int FITS_PER_ANNEALING = 4;

    private Restarts() {}

    public static Descent best(Context context, Evidence evidence, int rank, Function<Descent, double[]> firstStart) {
        boolean anneals = Annealing.serves(context.settings());
        Descent best = Escalation.fit(new Descent(context, evidence, rank), firstStart, anneals);
        for (int restart = 1;
                restart <= context.settings().restarts()
                        && !isUnbeatable(best)
                        && context.budget().renew();
                restart++) {
            // Once L-BFGS has lost to a stronger solver, the best fit's settings name that one.
            Descent next = new Descent(best.context(), evidence, rank);
            best = better(best, Escalation.fit(next, Starts::random, anneals && restart % FITS_PER_ANNEALING == 0));
        }
        return best;
    }

    /** A loss of the user's, or a likelihood, need not be least where the residuals vanish. */
    private static boolean isUnbeatable(Descent best) {
        LossKind kind = best.loss().kind();
        return kind != LossKind.CUSTOM && !kind.isLikelihood() && best.residualRms() < KernelStage.EXACT;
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
