package org.rankfit.internal.model;

import java.util.Locale;

/** The solvers. */
public enum SolverKind {
    AUTO,
    LBFGS,
    GRADIENT,
    PERTURBED_GRADIENT,
    TRUST_REGION;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
