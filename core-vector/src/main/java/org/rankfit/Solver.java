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
    private final OptionalDouble radius;

    private Solver(SolverKind kind, OptionalDouble step, OptionalDouble radius) {
        this.kind = kind;
        this.step = step;
        this.radius = radius;
    }

    private Solver(SolverKind kind) {
        this(kind, OptionalDouble.empty(), OptionalDouble.empty());
    }

    /** Returns the default: L-BFGS, and a stronger solver where that stalls. */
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

    /** Returns damped Gauss-Newton, whose steps cost more, but solve very sparse and ill-conditioned problems. */
    public static Solver gaussNewton() {
        return new Solver(SolverKind.GAUSS_NEWTON);
    }

    /**
     * Returns singular value projection: gradient steps on the squared loss, each cut back to the rank, which it needs.
     */
    public static Solver svp() {
        return new Solver(SolverKind.SVP);
    }

    /** Returns singular value thresholding, which meets every measurement exactly and needs no rank. */
    public static Solver svt() {
        return new Solver(SolverKind.SVT);
    }

    /**
     * Returns the solver for the least nuclear norm ‖M‖∗ that meets every measurement exactly. With a ridge, or with
     * the logistic or probit loss, it minimises the loss plus ridge·‖M‖∗ instead. It needs no rank; one that is given
     * cuts the answer.
     */
    public static Solver nuclear() {
        return new Solver(SolverKind.NUCLEAR);
    }

    /** Returns the solver with one of the {@link #names}. */
    public static Solver named(String name) {
        return Names.find("solver", name, NAMED, Solver::name);
    }

    /** Returns the names of the solvers. */
    public static List<String> names() {
        return NAMED.stream().map(Solver::name).toList();
    }

    /**
     * Returns this gradient descent, or svp, with a fixed step: each iteration subtracts it times the objective's
     * gradient.
     */
    public Solver withStep(double fixedStep) {
        if (kind != SolverKind.GRADIENT && kind != SolverKind.PERTURBED_GRADIENT && kind != SolverKind.SVP) {
            throw new IllegalArgumentException(
                    "the " + name() + " solver takes no step; gradient, perturbed-gradient and svp do");
        }
        return new Solver(kind, OptionalDouble.of(Arguments.positive("the step", fixedStep)), radius);
    }

    /** Returns this nuclear solver, set to minimise the loss while the singular values sum to at most a radius. */
    public Solver withRadius(double largestNuclearNorm) {
        if (kind != SolverKind.NUCLEAR) {
            throw new IllegalArgumentException("the " + name() + " solver takes no radius; nuclear does");
        }
        return new Solver(kind, step, OptionalDouble.of(Arguments.positive("the radius", largestNuclearNorm)));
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

    OptionalDouble radius() {
        return radius;
    }
}
