package org.rankfit.internal.solver.matrix;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.Outcome;

/**
 * Minimises τ‖M‖∗ + ½‖M − C‖² subject to A(M) = y, through its multipliers z. For given z the best M is C + A*(z) with
 * its singular values lowered by τ, and z moves down ½‖M‖² − ⟨y, z⟩, whose gradient is the residual A(M) − y.
 *
 * <p>With the centre C at zero this is singular value thresholding (Cai, Candès and Shen, 2010). Moving C to each
 * answer in turn is the proximal point method, which removes the square's pull and ends at the least nuclear norm
 * itself.
 */
public final class DualAscent {

    /** τ over ‖M‖. This is its authors' τ = 5n at rank 1, and more above: slower by a third, but it recovers more. */
    private static final double THRESHOLDING_TAU = 5;

    /** A moving centre needs no large τ. But far below ‖M‖, the first iterates have a high rank and are slow. */
    private static final double PROXIMAL_TAU = 1;

    /** So many steps with no new low of the residual suggest that no matrix meets the measurements. */
    private static final int PATIENCE = 500;

    /** The relative error of the dual's value. */
    private static final double ROUNDING = 1e-13;

    /** Measurements that hardly vary count as varying by this share of their size, or rounding would hide the end. */
    private static final double LEAST_VARIATION = 1e-4;

    private final Machine machine;
    private final Operator operator;
    private final double[] targets;
    private final TruncatedSvd svd;
    private final Budget budget;

    /** ‖A(M)‖/‖M‖ for a matrix that the operator does not favour. */
    private final double stretch;

    /** Multipliers, with the matrix that they give, its residuals and the dual's value. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Point(double[] multipliers, LowRank matrix, double[] residuals, double value) {}

    public DualAscent(Machine machine, Operator operator, double[] targets, TruncatedSvd svd, Budget budget) {
        this.machine = machine;
        this.operator = operator;
        this.targets = targets;
        this.svd = svd;
        this.budget = budget;
        stretch = operator.gain() * Math.sqrt(targets.length);
    }

    /** Runs singular value thresholding until the residual is {@code tolerance} times the measurements' variation. */
    public Solution threshold(double tolerance) {
        return solve(THRESHOLDING_TAU, false, tolerance);
    }

    /** Finds the matrix of least nuclear norm that meets the measurements. */
    public Solution leastNuclearNorm(double tolerance) {
        return solve(PROXIMAL_TAU, true, tolerance);
    }

    private Solution solve(double tauPerNorm, boolean movesCentre, double tolerance) {
        double size = machine.norm(targets);
        LowRank centre = svd.zero();
        if (size == 0) {
            return new Solution(centre.svd(), Outcome.CONVERGED);
        }
        Shrinkage shrinkage = Shrinkage.by(tauPerNorm * size / stretch);
        double variation = Math.max(variation(), LEAST_VARIATION * size);
        Point point = point(new double[targets.length], centre);
        Point closest = point;
        SpectralStep step = new SpectralStep(1 / (stretch * stretch));
        Convergence convergence = new Convergence(tolerance);
        while (budget.end().isEmpty()) {
            if (convergence.stepsSinceLowest() >= PATIENCE) {
                return new Solution(closest.matrix.svd(), Outcome.INFEASIBLE);
            }
            point = search(point, centre, shrinkage, step);
            double residual = machine.norm(point.residuals);
            closest = residual < machine.norm(closest.residuals) ? point : closest;
            budget.spend(residual * residual / 2);
            double pull = movesCentre ? stretch * Math.sqrt(point.matrix.squaredDistance(centre)) : 0;
            if (convergence.reached(Math.max(residual, pull) / variation)) {
                return new Solution(point.matrix.svd(), Outcome.CONVERGED);
            }
            // More accuracy would be wasted, once the residual stands for less than the way from the centre.
            if (residual <= pull) {
                centre = point.matrix;
                point = afresh(point, centre, shrinkage, step);
            }
        }
        return new Solution(closest.matrix.svd(), budget.end().orElseThrow());
    }

    /** Returns ‖y − mean‖. Beside ‖y‖ itself, all that stands on a high common level would pass for a small residual. */
    private double variation() {
        double mean = Sizes.mean(targets);
        return machine.norm(Arrays.stream(targets).map(target -> target - mean).toArray());
    }

    /** A block that is too narrow can only flatter a trial, so it is widened only for one that passes. */
    private Point search(Point from, LowRank centre, Shrinkage shrinkage, SpectralStep step) {
        double squaredSlope = machine.dot(from.residuals, from.residuals);
        double rounding = ROUNDING * (from.matrix.squaredNorm() + Math.abs(from.value));
        while (true) {
            double[] multipliers = from.multipliers.clone();
            machine.axpy(-step.length(), from.residuals, multipliers);
            Point trial = evaluate(multipliers, centre, shrinkage);
            if (!step.accepts(trial.value, step.length() * squaredSlope, rounding)) {
                if (!step.retreat()) {
                    // The truncated SVD must have missed something at the start, and made its value too low.
                    return afresh(from, centre, shrinkage, step);
                }
            } else if (svd.keep()) {
                double[] change = from.residuals.clone();
                machine.axpy(-1, trial.residuals, change);
                // Of Barzilai and Borwein's two quotients, this one ignores the residuals that no matrix can remove.
                double curvature = machine.dot(change, change) / (step.length() * machine.dot(change, from.residuals));
                step.advance(trial.value, curvature);
                return trial;
            }
        }
    }

    private Point afresh(Point stale, LowRank centre, Shrinkage shrinkage, SpectralStep step) {
        Point point;
        do {
            point = evaluate(stale.multipliers, centre, shrinkage);
        } while (!svd.keep());
        step.restart(point.value);
        return point;
    }

    private Point evaluate(double[] multipliers, LowRank centre, Shrinkage shrinkage) {
        return point(multipliers, svd.shrink(centre.plus(1, operator.adjoint(multipliers)), shrinkage));
    }

    private Point point(double[] multipliers, LowRank matrix) {
        double[] residuals = new double[targets.length];
        matrix.measure(operator, residuals);
        machine.axpy(-1, targets, residuals);
        return new Point(multipliers, matrix, residuals, matrix.squaredNorm() / 2 - machine.dot(targets, multipliers));
    }
}
