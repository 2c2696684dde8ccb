package org.rankfit.internal.solver.matrix;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.NewtonStep;
import org.rankfit.internal.solver.Outcome;

/**
 * Repeats M ← shrink(M − step·∇f(M)) from zero. Keeping k singular values makes it singular value projection (Jain,
 * Meka and Dhillon, 2010). Lowering them minimises f + ridge·‖M‖∗, and limiting their sum gives the convex 1-bit
 * estimator (Davenport, Plan, van den Berg and Wootters, 2014).
 */
public final class ProximalGradient {

    /** The share of the loss at zero that the rounding of an SVD leaves, even where the fit is exact. */
    private static final double EXACT = 1e-26;

    /** As in a factored fit, a gain matters above this share of what fitting the noise gains. */
    private static final double NOISE_SHARE = 1e-3;

    /** On a well-scaled problem, the error is within so many tolerances of the weakest component. */
    private static final double ERROR_PER_TOLERANCE = 10;

    /** The SVD drops a component under this share of the loss at zero, and cannot tell that it is there. */
    private static final double UNSEEN = 1e-12;

    /** Each time that the tolerance was met too soon, it is multiplied by this. */
    private static final double TIGHTENING = 0.1;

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

    /**
     * Runs until the move for a unit of step, which stands for the gradient, is {@code tolerance} times its first, and
     * little is left to gain. The first move is that of the strongest component, beside which the others may not show.
     */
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
        double aim = tolerance;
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
            double error = slope > 0 ? slope / firstSlope : 0;
            if (svd.keep() && convergence.reached(error)) {
                if (isSettled(trial, next, tolerance, atZero)) {
                    return new Solution(next.svd(), Outcome.CONVERGED);
                }
                if (error > aim || error == 0) {
                    return new Solution(next.svd(), Outcome.STALLED);
                }
                aim = TIGHTENING * error;
                convergence = new Convergence(aim);
            }
            step.advance(trial.value(), bending(current, trial) / squaredMove);
            matrix = next;
            Objective spare = current;
            current = trial;
            trial = spare;
        }
        return new Solution(matrix.svd(), budget.end().orElseThrow());
    }

    /** Returns whether what is left to gain is small beside the noise, or beside the weakest component. */
    private boolean isSettled(Objective objective, LowRank matrix, double tolerance, double atZero) {
        double[] values = matrix.svd().values();
        // The objective knows nothing of a radius, and at zero no factor can move alone.
        if (Double.isFinite(shrinkage.radius()) || values[0] == 0) {
            return true;
        }
        double value = objective.value();
        double stiffness = Arrays.stream(objective.weights()).sum();
        double ofNoise =
                objective.slopeSquares() / stiffness * objective.shape().degreesOfFreedom() / 2;
        // A wrong fit may have no weak component, so the signal counts as at most 1, the fit's unit, in each output.
        double weakest = values[values.length - 1] / values[0];
        double ofSignal = Math.min(weakest * weakest * atZero, stiffness / 2);
        double share = ERROR_PER_TOLERANCE * tolerance;
        double rounding = objective.resolution() + EXACT * atZero;
        double negligible = Math.max(NOISE_SHARE * ofNoise, Math.max(share * share * ofSignal, rounding));
        boolean mayLackComponent = shrinkage.ridge() == 0 && matrix.rank() < shrinkage.maxRank();
        if (mayLackComponent && value < UNSEEN * atZero) {
            return value <= rounding;
        }
        return value <= negligible
                || NewtonStep.of(objective, negligible).gainLeft(objective, negligible) <= negligible;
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
