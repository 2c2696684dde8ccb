package org.rankfit.bench.experiments;

import org.rankfit.Loss;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.Start;

/** The solvers that Zhu, Li, Tang and Wakin compare on exact data, and rankfit's default. */
enum Method {
    GRADIENT("factored, gradient", Solver.gradient()),
    /** With the balance term, for Gaussian sensing. */
    BALANCED("factored, balanced", Solver.gradient()),
    LBFGS("factored, L-BFGS", Solver.lbfgs()),
    DEFAULT("factored, default", Solver.auto()),
    RANDOM_START("factored, default, random start", Solver.auto()),
    SVP("SVP", Solver.svp()),
    /** Its step is found by {@link Race#timeFixedStep}. */
    SVP_FIXED("SVP, fixed step", Solver.svp()),
    SVT("SVT", Solver.svt()),
    NUCLEAR("nuclear norm", Solver.nuclear());

    /** Tight enough for an error of 1e-4 even where the measurements barely determine the matrix. */
    private static final double TOLERANCE = 1e-7;

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Solver solver;

    Method(String label, Solver solver) {
        this.label = label;
        this.solver = solver;
    }

    /** As in the paper, the named factored solvers start at random and have no ridge. */
    Recovery.Builder settings(int rank, int measurements, long seed) {
        Recovery.Builder settings = Experiment.plain(rank, Loss.squared(), seed).solver(solver);
        return switch (this) {
            case GRADIENT, LBFGS -> settings.start(Start.random()).ridge(0).tolerance(TOLERANCE);
            // Theorem 3 allows μ = α/16, and the curvature α of standard normal measurements is near their number.
            case BALANCED -> GRADIENT.settings(rank, measurements, seed).balance(measurements / 16.0);
            case RANDOM_START -> settings.start(Start.random());
            case DEFAULT, SVP, SVP_FIXED, SVT, NUCLEAR -> settings;
        };
    }

    boolean startsAtRandom() {
        return this == GRADIENT || this == BALANCED || this == LBFGS || this == RANDOM_START;
    }

    String label() {
        return label;
    }
}
