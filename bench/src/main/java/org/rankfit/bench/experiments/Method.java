package org.rankfit.bench.experiments;

import org.rankfit.Loss;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.Start;

/** The solvers that Zhu, Li, Tang and Wakin compare on exact data, and rankfit's default. */
enum Method {
    GRADIENT("factored, gradient", Solver.gradient()),
    LBFGS("factored, random start", Solver.lbfgs()),
    DEFAULT("factored, default", Solver.auto()),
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

    /** As in the paper, the named factored solvers start at random and have no regulariser. */
    Recovery.Builder settings(int rank, long seed) {
        Recovery.Builder settings = Experiment.plain(rank, Loss.squared(), seed).solver(solver);
        return this == GRADIENT || this == LBFGS
                ? settings.start(Start.random()).ridge(0).tolerance(TOLERANCE)
                : settings;
    }

    String label() {
        return label;
    }
}
