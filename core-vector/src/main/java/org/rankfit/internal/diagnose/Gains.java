package org.rankfit.internal.diagnose;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.objective.BlockPreconditioner;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.recipe.Units;

/**
 * How much lower the objective could go, and how much of that would matter. Judging gains, and not the gradient's norm,
 * makes the verdict the same in any units.
 *
 * @param remaining what one Gauss-Newton step promises, with the solver's blocks for the Hessian: ½ gᵀB⁻¹g
 * @param rounding the gain of a step that moves the predictions by a millionth of their size
 * @param negligible the larger of that, and a few times the gain at which a fit stops by default
 */
record Gains(double remaining, double rounding, double negligible) {

    /** The stopping rule looks back at three steps, and the next one may still gain more than they did. */
    private static final double STOPPING_MARGIN = 10;

    static final double ROUNDING_SHARE = 1e-12;

    /** The search along a direction halves its step so many times, from a few times the factors' size. */
    private static final int HALVINGS = 24;

    private static final double LONGEST_STEP = 4;

    static Gains of(Landscape landscape, double[] gradient) {
        Objective objective = landscape.objective();
        double[] step = new double[gradient.length];
        new BlockPreconditioner(objective).apply(gradient, step);
        double[] outputs = landscape.evidence().outputs(objective.shape(), objective.point());
        double typical = Math.min(Units.size(outputs), Sizes.rms(outputs));
        double stiffness = Arrays.stream(objective.weights()).sum();
        double rounding = Math.max(ROUNDING_SHARE * stiffness * typical * typical / 2, objective.resolution());
        return new Gains(
                objective.machine().dot(gradient, step) / 2,
                rounding,
                Math.max(rounding, STOPPING_MARGIN * landscape.smallGain()));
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
