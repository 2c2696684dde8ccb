package org.rankfit;

import java.util.Arrays;
import java.util.List;
import org.rankfit.internal.estimate.SolverKind;

/** The method that minimises the objective. Immutable. */
public final class Solver {

    private static final List<Solver> NAMED =
            Arrays.stream(SolverKind.values()).map(Solver::new).toList();

    private final SolverKind kind;

    private Solver(SolverKind kind) {
        this.kind = kind;
    }

    /** Returns the default, which leaves the choice to the fit. */
    public static Solver auto() {
        return new Solver(SolverKind.AUTO);
    }

    /** Returns L-BFGS, preconditioned by one small block for each row of the factors. */
    public static Solver lbfgs() {
        return new Solver(SolverKind.LBFGS);
    }

    /** Returns the solver with one of the {@link #names}. */
    public static Solver named(String name) {
        return Names.find("solver", name, NAMED, Solver::name);
    }

    /** Returns the names of the solvers. */
    public static List<String> names() {
        return NAMED.stream().map(Solver::name).toList();
    }

    /** Returns the name, as the command spells it. */
    public String name() {
        return kind.label();
    }

    @Override
    public String toString() {
        return name();
    }

    SolverKind kind() {
        return kind;
    }
}
