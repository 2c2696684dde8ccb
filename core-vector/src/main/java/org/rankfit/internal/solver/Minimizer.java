package org.rankfit.internal.solver;

import org.rankfit.internal.objective.Objective;

/** A way to move an objective downhill. It leaves the objective at the best point that it found. */
public abstract class Minimizer {

    /** Gauss-Newton converges in far fewer rounds than these, where it converges at all. */
    private static final int MAX_ROUNDS = 30;

    /**
     * Descends until the stopping rule is met. A solver scales its steps exactly for sampled cells, but takes any other
     * operator to favour no direction. If it does favour some, gains level off far from the minimum, so there a
     * {@link NewtonStep} must confirm the end of a last solve.
     */
    public final Outcome minimize(Objective objective, Stopping stopping) {
        Outcome outcome = descend(objective, stopping);
        if (objective.operator().cells().isPresent() || !stopping.isLast()) {
            return outcome;
        }
        for (int round = 0; outcome == Outcome.CONVERGED; round++) {
            double negligible = stopping.gainLeftAtEnd(objective);
            NewtonStep step = NewtonStep.of(objective, negligible);
            if (step.gain() <= negligible) {
                break;
            }
            boolean credible = step.credibleGain(objective) > negligible;
            double before = objective.value();
            advance(objective, stopping, negligible);
            if (before - objective.value() <= negligible / Stopping.MARGIN || round == MAX_ROUNDS) {
                return credible ? Outcome.STALLED : outcome;
            }
            stopping.resume();
            outcome = descend(objective, stopping);
        }
        return outcome;
    }

    /** Takes the solver's own steps until the stopping rule is met. */
    abstract Outcome descend(Objective objective, Stopping stopping);

    /** Goes on from a point where the stopping rule was met too soon. */
    void advance(Objective objective, Stopping stopping, double negligible) {
        NewtonStep.advance(objective, negligible);
    }
}
