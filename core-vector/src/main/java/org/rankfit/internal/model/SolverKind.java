package org.rankfit.internal.model;

import java.util.Locale;

/** The solvers. */
public enum SolverKind {
    AUTO,
    LBFGS,
    GRADIENT,
    PERTURBED_GRADIENT,
    TRUST_REGION,
    SVP,
    SVT,
    NUCLEAR;

    /** Returns whether the solver moves the matrix itself, and not its factors. */
    public boolean isMatrixSpace() {
        return this == SVP || this == SVT || this == NUCLEAR;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
