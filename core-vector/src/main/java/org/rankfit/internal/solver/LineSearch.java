package org.rankfit.internal.solver;

import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.Objective;

/** Backtracking along a direction until the objective falls enough. */
final class LineSearch {

    /** Armijo's rule: the share of the promised gain that a step must deliver. */
    private static final double SUFFICIENT = 1e-4;

    private static final double SHRINK = 0.4;
    private static final int MAX_TRIALS = 30;

    private final Objective objective;
    private final Machine machine;
    private final double[] origin;
    private final double[] trial;

    LineSearch(Objective objective) {
        this.objective = objective;
        machine = objective.machine();
        origin = new double[objective.shape().size()];
        trial = new double[origin.length];
    }

    /**
     * Moves the objective by length · direction, writes the gradient there and returns the length. Where no length
     * serves, it returns 0 and leaves the objective where it was, and nothing of use in {@code gradient}.
     *
     * @param slope the gradient times the direction, which is negative
     */
    double search(double value, double slope, double[] direction, double firstLength, double[] gradient) {
        System.arraycopy(objective.point(), 0, origin, 0, origin.length);
        double rounding = objective.resolution();
        double length = firstLength;
        for (int attempt = 0; attempt < MAX_TRIALS; attempt++, length *= SHRINK) {
            System.arraycopy(origin, 0, trial, 0, origin.length);
            machine.axpy(length, direction, trial);
            objective.moveForGradient(trial);
            double rise = objective.value() - value;
            boolean unresolved = Math.abs(rise) <= rounding;
            if (unresolved || rise <= SUFFICIENT * length * slope) {
                objective.gradient(gradient);
                // Where rounding hides the gain, a flatter slope still shows it (Hager and Zhang, 2005).
                if (!unresolved || Math.abs(machine.dot(gradient, direction)) < -slope) {
                    return length;
                }
            }
        }
        objective.moveTo(origin);
        return 0;
    }
}
