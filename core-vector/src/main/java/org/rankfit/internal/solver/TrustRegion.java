package org.rankfit.internal.solver;

import java.util.Optional;
import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Lanczos;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.Objective;

/**
 * Newton's method within a trust region, by truncated conjugate gradients (Steihaug, 1983). Where the gradient vanishes
 * it looks for negative curvature, so it leaves even an exact saddle, such as zero.
 */
public final class TrustRegion extends Minimizer {

    /** A step is kept if it delivers this share of the gain that the model promised. */
    private static final double ACCEPTABLE = 0.1;

    /** Beyond this share the model is good, and the region grows. */
    private static final double GOOD = 0.75;

    private static final double SHRINK = 0.25;
    private static final int MAX_REJECTIONS = 30;
    private static final int LANCZOS_STEPS = 60;

    /** Curvature above minus this share of the Hessian's norm counts as flat. */
    private static final double FLAT = 1e-7;

    private final SplittableRandom random;

    public TrustRegion(SplittableRandom random) {
        this.random = random;
    }

    @Override
    Outcome descend(Objective objective, Stopping stopping) {
        while (true) {
            Outcome outcome = iterate(objective, stopping);
            if (outcome != Outcome.CONVERGED || !leaveSaddle(objective, stopping)) {
                return outcome;
            }
            stopping.resume();
        }
    }

    private static Outcome iterate(Objective objective, Stopping stopping) {
        Machine machine = objective.machine();
        double[] gradient = new double[objective.shape().size()];
        double radius = 0;
        while (true) {
            double value = objective.value();
            objective.gradient(gradient);
            Optional<Outcome> outcome = stopping.check(value, machine.norm(gradient));
            if (outcome.isPresent()) {
                return outcome.get();
            }
            TruncatedNewton newton = new TruncatedNewton(objective, gradient);
            radius = Math.max(radius, newton.gradientLength());
            double[] origin = objective.point().clone();
            double rounding = objective.resolution();
            for (int rejections = 0; ; rejections++) {
                TruncatedNewton.Step step = newton.within(radius);
                // A region that has shrunk until only rounding is promised would accept any step, even one uphill.
                if (rejections > MAX_REJECTIONS || (rejections > 0 && step.promisedGain() <= rounding)) {
                    return stopping.stuck(objective, newton.gradientLength() * newton.gradientLength());
                }
                double[] trial = origin.clone();
                machine.axpy(1, step.change(), trial);
                objective.moveTo(trial);
                double delivered = (value - objective.value() + rounding) / (step.promisedGain() + rounding);
                if (delivered >= ACCEPTABLE) {
                    radius = delivered > GOOD ? Math.max(radius, 2 * step.length()) : radius;
                    break;
                }
                objective.moveTo(origin);
                radius = SHRINK * step.length();
            }
        }
    }

    /** Moves along a direction of negative curvature, if there is one along which the objective falls. */
    private boolean leaveSaddle(Objective objective, Stopping stopping) {
        Shape shape = objective.shape();
        double[] start =
                Factor.random(shape.stackedRows(), shape.rank(), random).values();
        Lanczos.Lowest lowest =
                Lanczos.lowest(objective::hessianProduct, start, LANCZOS_STEPS, FLAT, objective.machine());
        if (lowest.value() >= -FLAT * lowest.norm()) {
            return false;
        }
        double[] origin = objective.point().clone();
        double value = objective.value();
        double negligible = stopping.negligibleGain(objective);
        // The first length moves each row by about 1, the size of a factor's entries.
        for (double length = Math.sqrt(shape.stackedRows());
                -lowest.value() * length * length / 2 > negligible;
                length /= 2) {
            double[] trial = origin.clone();
            objective.machine().axpy(length, lowest.vector(), trial);
            objective.moveTo(trial);
            if (objective.value() < value - negligible) {
                return true;
            }
        }
        objective.moveTo(origin);
        return false;
    }
}
