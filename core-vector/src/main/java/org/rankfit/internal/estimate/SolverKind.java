package org.rankfit.internal.estimate;

import java.util.Locale;

/** The solvers. */
public enum SolverKind {
    AUTO,
    LBFGS;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
