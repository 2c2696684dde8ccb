package org.rankfit.internal.solver;

import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.objective.Objective;

/**
 * Gradient descent that, wherever it would stop, jumps a little way at random and descends again. From a saddle that
 * leads lower, and from a minimum back to it (Jin, Ge, Netrapalli, Kakade and Jordan, 2017).
 */
public final class PerturbedDescent extends Minimizer {

    /** The jump in each entry of the factors, which are near 1. */
    private static final double JUMP = 1e-3;

    /** Steps allowed for leaving a saddle. */
    private static final int ESCAPE_STEPS = 100;

    private final GradientDescent descent;
    private final SplittableRandom random;

    public PerturbedDescent(OptionalDouble fixedStep, SplittableRandom random) {
        descent = new GradientDescent(fixedStep);
        this.random = random;
    }

    @Override
    void advance(Objective objective, Stopping stopping, double negligible) {
        descent.advance(objective, stopping, negligible);
    }

    @Override
    Outcome descend(Objective objective, Stopping stopping) {
        while (true) {
            Outcome outcome = descent.descend(objective, stopping);
            if (outcome != Outcome.CONVERGED) {
                return outcome;
            }
            double[] resting = objective.point().clone();
            double toBeat = objective.value() - stopping.negligibleGain(objective);
            Shape shape = objective.shape();
            double[] jumped = resting.clone();
            objective
                    .machine()
                    .axpy(
                            JUMP,
                            Factor.random(shape.stackedRows(), shape.rank(), random)
                                    .values(),
                            jumped);
            objective.moveTo(jumped);
            Outcome escape = descent.descend(objective, stopping.detour(ESCAPE_STEPS));
            boolean escaped = objective.value() < toBeat;
            if (!escaped) {
                objective.moveTo(resting);
            }
            if (escape.endsFit()) {
                return escape;
            }
            if (!escaped) {
                return Outcome.CONVERGED;
            }
            stopping.resume();
        }
    }
}
