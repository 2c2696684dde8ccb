package org.rankfit.internal.diagnose;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.recipe.Units;
import org.rankfit.internal.solver.NewtonStep;
import org.rankfit.internal.solver.Stopping;

/**
 * How much lower the objective could go, and how much of that would matter. Judging gains, and not the gradient's norm,
 * makes the verdict the same in any units.
 *
 * @param remaining what a whole {@link NewtonStep} promises
 * @param resolved whether that step was solved to the end
 * @param rounding the gain of a step that moves the predictions by a millionth of their size
 * @param negligible the larger of that, and a few times the gain at which a fit stops by default
 */
record Gains(double remaining, boolean resolved, double rounding, double negligible) {

    static final double ROUNDING_SHARE = 1e-12;

    /** The search along a direction halves its step so many times, from a few times the factors' size. */
    private static final int HALVINGS = 24;

    private static final double LONGEST_STEP = 4;

    static Gains of(Landscape landscape) {
        Objective objective = landscape.objective();
        double[] outputs = landscape.evidence().outputs(objective.shape(), objective.point());
        double typical = Math.min(Units.size(outputs), Sizes.rms(outputs));
        double stiffness = Arrays.stream(objective.weights()).sum();
        double rounding = Math.max(ROUNDING_SHARE * stiffness * typical * typical / 2, objective.resolution());
        double negligible = Math.max(rounding, Stopping.MARGIN * landscape.smallGain());
        NewtonStep step = NewtonStep.of(objective, negligible);
        return new Gains(step.gainLeft(objective, negligible), step.resolved(), rounding, negligible);
    }

    boolean stationary() {
        return remaining <= negligible;
    }

    /** Returns the largest fall of the objective that a search finds along a line, either way. The point is kept. */
    static double along(Objective objective, double[] unitDirection) {
        double[] origin = objective.point().clone();
        double value = objective.value();
        // In the fit's units the measurements are near 1, which gives the second size even to factors of zero.
        double size = Math.max(
                objective.machine().norm(origin),
                1 / Math.sqrt(objective.operator().gain()));
        double gain = 0;
        for (int trial = 0; trial < 2 * HALVINGS; trial++) {
            double[] point = origin.clone();
            double length = Math.scalb(LONGEST_STEP * size, -(trial / 2));
            objective.machine().axpy(trial % 2 == 0 ? length : -length, unitDirection, point);
            objective.moveTo(point);
            double fall = value - objective.value();
            gain = fall > gain ? fall : gain;
        }
        objective.moveTo(origin);
        return gain;
    }
}
