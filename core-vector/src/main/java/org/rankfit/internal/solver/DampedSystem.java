package org.rankfit.internal.solver;

import java.util.Arrays;
import java.util.Optional;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.objective.Objective;

/** The Gauss-Newton model of the objective at one point. It still holds after the objective has moved. */
interface DampedSystem {
    /**
     * Returns the change of the factors that minimises the model plus a penalty on its size, or nothing where rounding
     * leaves the system singular.
     *
     * @param damping the penalty's curvature, as a share of the model's in the strongest component
     */
    Optional<double[]> step(double damping);

    /** Returns the model's curvature in an average row's entry of the strongest component, at balanced factors. */
    static double curvature(Objective objective, double[] weights) {
        double gain = objective.operator().gain();
        double strongest = Sizes.max(objective.shape().left(objective.point()).columnSquares());
        return Arrays.stream(weights).sum() * gain * gain * strongest;
    }
}
