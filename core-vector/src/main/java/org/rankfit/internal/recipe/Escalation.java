package org.rankfit.internal.recipe;

import java.util.function.Function;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.SolverKind;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.GaussNewton;
import org.rankfit.internal.solver.Outcome;

/** Fits from one start. Under {@code auto}, L-BFGS goes first, and where it stalls a stronger solver starts over. */
final class Escalation {

    /** Ordinary fits take under 200 steps of L-BFGS, and this many cost about as much as a fit by Gauss-Newton. */
    private static final int PATIENCE = 600;

    /** The stronger solver's steps are dear, and where it helps at all it needs fewer than these. */
    private static final int STRONGER_STEPS = 400;

    /** A fit is checked if under this share of the cells is known, and under so many for each degree of freedom. */
    private static final double SPARSE = 0.1;

    private static final double FEW_TO_SPARE = 2.5;

    /** Up to so many cells times components, the check takes a second or two. */
    private static final double CHEAP = 250_000;

    /** On real noise the two solvers' residuals differ by far less than this factor. */
    private static final double CLEARLY_SMALLER = 0.5;

    private final Descent first;
    private final Budget budget;
    private final double[] start;
    private final boolean mayAnneal;

    private Escalation(Descent first, double[] start, boolean mayAnneal) {
        this.first = first;
        this.start = start;
        this.mayAnneal = mayAnneal;
        budget = first.context().budget();
    }

    /** Returns the descent that was given, or another that did better. */
    static Descent fit(Descent descent, Function<Descent, double[]> starter, boolean mayAnneal) {
        if (solver(descent) == SolverKind.GAUSS_NEWTON) {
            Heap.require(newtonBytes(descent), "gauss-newton, which takes more memory than lbfgs and trust-region,");
        }
        return new Escalation(descent, starter.apply(descent), mayAnneal).fit();
    }

    /** A fit with too few steps for two solvers, as each candidate of a search has, stays with one. */
    private Descent fit() {
        if (solver(first) != SolverKind.AUTO || !budget.allows(PATIENCE + STRONGER_STEPS)) {
            run(first);
            return first;
        }
        budget.limit(PATIENCE, () -> run(first));
        if (first.outcome() == Outcome.CONVERGED || budget.end().isPresent()) {
            return isDoubtful() ? secondOpinion() : first;
        }
        Descent best = Restarts.better(first, startOver());
        if (best.outcome() == Outcome.CONVERGED) {
            return best;
        }
        // If the fit has ended meanwhile, this takes no step, and records why.
        Descent resumed = fresh(SolverKind.AUTO);
        new Recipe(resumed).run(start, best.objective().point());
        return resumed;
    }

    /**
     * In a very sparse table with few cells to spare, L-BFGS may converge with some rows in a wrong fit, and take their
     * residuals for noise. Nothing tells that from real noise but a better fit.
     */
    private boolean isDoubtful() {
        Shape shape = first.objective().shape();
        double cells = first.evidence().size();
        return mayAnneal
                && budget.end().isEmpty()
                && stronger() == SolverKind.GAUSS_NEWTON
                && first.evidence().operator().cells().isPresent()
                && cells < SPARSE * shape.rows() * shape.cols()
                && cells > shape.degreesOfFreedom()
                && first.oversampling() < FEW_TO_SPARE
                && cells * shape.rank() <= CHEAP
                && first.residualRms() > KernelStage.EXACT;
    }

    private Descent secondOpinion() {
        Descent second = startOver();
        boolean clear =
                second.outcome() == Outcome.CONVERGED && second.residualRms() < CLEARLY_SMALLER * first.residualRms();
        return clear ? Restarts.better(first, second) : first;
    }

    private Descent startOver() {
        Descent second = fresh(stronger());
        budget.limit(STRONGER_STEPS, () -> run(second));
        return second;
    }

    private void run(Descent descent) {
        boolean anneals = mayAnneal && solver(descent) == SolverKind.GAUSS_NEWTON;
        new Recipe(descent).run(start, anneals ? Annealing.from(descent, start) : start);
    }

    private SolverKind stronger() {
        boolean custom = first.context().settings().loss().kind() == LossKind.CUSTOM;
        return custom || !Heap.holds(newtonBytes(first)) ? SolverKind.TRUST_REGION : SolverKind.GAUSS_NEWTON;
    }

    private Descent fresh(SolverKind solver) {
        Context context = first.context();
        return new Descent(
                context.with(context.settings().withSolver(solver)),
                first.evidence(),
                first.objective().shape().rank());
    }

    private static SolverKind solver(Descent descent) {
        return descent.context().settings().solver();
    }

    private static double newtonBytes(Descent descent) {
        return GaussNewton.bytes(
                descent.objective().operator(), descent.objective().shape());
    }
}
