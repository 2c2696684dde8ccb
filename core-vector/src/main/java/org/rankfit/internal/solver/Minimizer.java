package org.rankfit.internal.solver;

import org.rankfit.internal.objective.Objective;

/** A way to move an objective downhill. It leaves the objective at the best point that it found. */
public interface Minimizer {

    Outcome minimize(Objective objective, Stopping stopping);
}
