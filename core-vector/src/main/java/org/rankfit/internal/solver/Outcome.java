package org.rankfit.internal.solver;

/** Why a solve ended. */
public enum Outcome {
    /** The stopping rule was met, or only rounding stands in the way of meeting it. */
    CONVERGED,
    /** The solve took the steps that its stage allows. */
    STEP_LIMIT,
    /** No step lowers the objective, although its gradient promises that one should. */
    STALLED,
    /** No matrix was found that meets every measurement exactly. */
    INFEASIBLE,

    /** A fixed step led uphill. */
    DIVERGED,
    /** The whole fit took the steps that the user allows. */
    ITERATION_LIMIT,
    /** The progress callback ended the fit. */
    CANCELLED;

    /** Returns whether no further solve may run. */
    public boolean endsFit() {
        return this == DIVERGED || this == ITERATION_LIMIT || this == CANCELLED;
    }
}
