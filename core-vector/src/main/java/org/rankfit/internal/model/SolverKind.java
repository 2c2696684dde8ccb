package org.rankfit.internal.model;

import java.util.Locale;

/** The solvers. */
public enum SolverKind {
    AUTO,
    LBFGS,
    GRADIENT,
    PERTURBED_GRADIENT,
    TRUST_REGION,
    GAUSS_NEWTON,
    SVP,
    SVT,
    NUCLEAR;

    /** Names the solvers that serve every loss, for a refusal. */
    public static final String FOR_ANY_LOSS = "auto, lbfgs, gradient, perturbed-gradient and trust-region";

    /** Returns whether the solver moves the matrix itself, and not its factors. */
    public boolean isMatrixSpace() {
        return this == SVP || this == SVT || this == NUCLEAR;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
