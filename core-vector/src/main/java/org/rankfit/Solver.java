package org.rankfit;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.rankfit.internal.model.SolverKind;

/** The method that minimises the objective. Immutable. */
public final class Solver {

    private static final List<Solver> NAMED =
            Arrays.stream(SolverKind.values()).map(Solver::new).toList();

    private final SolverKind kind;
    private final OptionalDouble step;

    private Solver(SolverKind kind, OptionalDouble step) {
        this.kind = kind;
        this.step = step;
    }

    private Solver(SolverKind kind) {
        this(kind, OptionalDouble.empty());
    }

    /** Returns the default, which leaves the choice to the fit. */
    public static Solver auto() {
        return new Solver(SolverKind.AUTO);
    }

    /** Returns L-BFGS, preconditioned by one small block for each row of the factors. */
    public static Solver lbfgs() {
        return new Solver(SolverKind.LBFGS);
    }

    /** Returns gradient descent, with a line search unless it is given a {@linkplain #withStep step}. */
    public static Solver gradient() {
        return new Solver(SolverKind.GRADIENT);
    }

    /** Returns gradient descent that jumps a little at random wherever it would stop, to leave saddles. */
    public static Solver perturbedGradient() {
        return new Solver(SolverKind.PERTURBED_GRADIENT);
    }

    /** Returns trust-region Newton, which follows negative curvature, and so leaves even an exact saddle. */
    public static Solver trustRegion() {
        return new Solver(SolverKind.TRUST_REGION);
    }

    /** Returns the solver with one of the {@link #names}. */
    public static Solver named(String name) {
        return Names.find("solver", name, NAMED, Solver::name);
    }

    /** Returns the names of the solvers. */
    public static List<String> names() {
        return NAMED.stream().map(Solver::name).toList();
    }

    /** Returns this gradient descent with a fixed step: each iteration subtracts it times the objective's gradient. */
    public Solver withStep(double fixedStep) {
        if (kind != SolverKind.GRADIENT && kind != SolverKind.PERTURBED_GRADIENT) {
            throw new IllegalArgumentException(
                    "the " + name() + " solver takes no step; gradient and perturbed-gradient do");
        }
        return new Solver(kind, OptionalDouble.of(Arguments.positive("the step", fixedStep)));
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

    OptionalDouble step() {
        return step;
    }
}
