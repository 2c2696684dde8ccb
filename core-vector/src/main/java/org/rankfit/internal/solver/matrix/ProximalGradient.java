package org.rankfit.internal.solver.matrix;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.Outcome;

/**
 * Repeats M ← shrink(M − step·∇f(M)) from zero. Keeping k singular values makes it singular value projection (Jain,
 * Meka and Dhillon, 2010). Lowering them minimises f + ridge·‖M‖∗, and limiting their sum gives the convex 1-bit
 * estimator (Davenport, Plan, van den Berg and Wootters, 2014).
 */
public final class ProximalGradient {

    /** The share of the loss at zero that the rounding of an SVD leaves, even where the fit is exact. */
    private static final double EXACT = 1e-26;

    private final IntFunction<Objective> objectiveOfRank;
    private final TruncatedSvd svd;
    private final Shrinkage shrinkage;
    private final Budget budget;

    /** Takes a maker of objectives that have their loss. At balanced factors the ridge's term is ridge·‖M‖∗. */
    public ProximalGradient(
            IntFunction<Objective> objectiveOfRank, TruncatedSvd svd, Shrinkage shrinkage, Budget budget) {
        this.objectiveOfRank = objectiveOfRank;
        this.svd = svd;
        this.shrinkage = shrinkage;
        this.budget = budget;
    }

    /** Runs until the move for a unit of step, which stands for the gradient, is {@code tolerance} times its first. */
    public Solution solve(double tolerance, OptionalDouble fixedStep) {
        LowRank matrix = svd.zero();
        Objective current = at(matrix, objectiveOfRank.apply(1));
        Objective trial = objectiveOfRank.apply(1);
        Operator operator = current.operator();
        // For a matrix that the operator does not favour, the curvature is gain²·Σψ′.
        SpectralStep step = new SpectralStep(1
                / (operator.gain()
                        * operator.gain()
                        * Arrays.stream(current.weights()).sum()));
        double atZero = current.value();
        step.restart(atZero);
        Convergence convergence = new Convergence(tolerance);
        double firstSlope = 0;
        while (budget.end().isEmpty()) {
            double length = fixedStep.orElse(step.length());
            LowRank next = svd.shrink(
                    matrix.plus(-length, operator.adjoint(current.outputSlopes())), shrinkage.forStep(length));
            trial = at(next, trial);
            double squaredMove = next.squaredDistance(matrix);
            double rounding = current.resolution() + EXACT * atZero;
            if (fixedStep.isPresent() && !(trial.value() <= atZero + rounding)) {
                return new Solution(matrix.svd(), Outcome.DIVERGED);
            }
            if (fixedStep.isEmpty() && !step.accepts(trial.value(), squaredMove / length, rounding)) {
                if (!step.retreat()) {
                    return new Solution(matrix.svd(), Outcome.STALLED);
                }
                continue;
            }
            budget.spend(trial.value());
            double slope = Math.sqrt(squaredMove) / length;
            firstSlope = firstSlope > 0 ? firstSlope : slope;
            if (svd.keep() && convergence.reached(slope > 0 ? slope / firstSlope : 0)) {
                return new Solution(next.svd(), Outcome.CONVERGED);
            }
            step.advance(trial.value(), bending(current, trial) / squaredMove);
            matrix = next;
            Objective spare = current;
            current = trial;
            trial = spare;
        }
        return new Solution(matrix.svd(), budget.end().orElseThrow());
    }

    /** Returns an objective that stands at a matrix: the spare one, if its rank is right. */
    private Objective at(LowRank matrix, Objective spare) {
        Objective objective = spare.shape().rank() == matrix.rank() ? spare : objectiveOfRank.apply(matrix.rank());
        objective.setRidge(c -> shrinkage.ridge());
        objective.moveTo(matrix.svd().balanced(objective.shape()));
        return objective;
    }

    /** Returns the move times the change of the loss's gradient. */
    private static double bending(Objective from, Objective to) {
        double[] slopesBefore = from.slopes();
        double[] slopesAfter = to.slopes();
        double sum = 0;
        for (int i = 0; i < slopesAfter.length; i++) {
            sum += (to.residuals()[i] - from.residuals()[i]) * (slopesAfter[i] - slopesBefore[i]);
        }
        return sum;
    }
}
