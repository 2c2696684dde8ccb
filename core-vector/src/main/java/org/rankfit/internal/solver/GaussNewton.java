package org.rankfit.internal.solver;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Operator;

/**
 * Damped Gauss-Newton, with the loss's positive weights for its curvature. Completion goes by variable projection
 * ({@link ReducedSystem}), and everything else by {@link JointSystem}. The factors stay balanced. One instance serves
 * one objective, and keeps its damping between solves.
 */
public final class GaussNewton extends Minimizer {
    private static final double FIRST_DAMPING = 1e-4;

    /** Low enough to free a component that is 1e-8 of the strongest. */
    private static final double LEAST_DAMPING = 1e-20;

    /** What a failed step multiplies the damping by, and a good one divides it by. */
    private static final double DAMPING_FACTOR = 10;

    /** Enough to raise the damping from its least to where the step vanishes. */
    private static final int MAX_TRIALS = 30;

    /** Later trials are also halved each time, since no damping shortens the eliminated factor's own step. */
    private static final int WHOLE_TRIALS = 4;

    /**
     * Hard problems have plateaus that pass for minima, so a last solve goes on for a while at this share of its rule.
     */
    private static final double FINER_SHARE = 1e-3;

    private static final int FINER_STEPS = 100;

    /** Factors, which are near 1, have run away at this size, and their fourth powers are still finite. */
    private static final double RUNAWAY = 1e60;

    /** Arrays of one double for each measurement, for each entry of the factors, and for each entry of their blocks. */
    private static final int ARRAYS_PER_MEASUREMENT = 12;

    private static final int ARRAYS_PER_UNKNOWN = 28;
    private static final int ARRAYS_PER_BLOCK = 3;

    private final ConjugateGradients iteration = new ConjugateGradients();
    private @Nullable ReducedMatrix matrix;
    private double damping = FIRST_DAMPING;

    /** Returns the memory that a whole fit by this solver takes at its peak. */
    public static double bytes(Operator operator, Shape shape) {
        double doubles =
                ARRAYS_PER_MEASUREMENT * (double) operator.measurements() + ARRAYS_PER_UNKNOWN * (double) shape.size();
        if (operator.cells().isPresent()) {
            doubles += ARRAYS_PER_BLOCK * (double) shape.size() * shape.rank();
            doubles += shape.semidefinite() ? 0 : ReducedMatrix.doubles(shape, operator.measurements());
        }
        return Double.BYTES * doubles;
    }

    @Override
    Outcome descend(Objective objective, Stopping stopping) {
        objective.balance();
        settle(objective);
        Outcome outcome = iterate(objective, stopping);
        Optional<Stopping> finer = stopping.finer(FINER_SHARE, FINER_STEPS, objective);
        if (outcome != Outcome.CONVERGED || finer.isEmpty()) {
            return outcome;
        }
        Outcome further = iterate(objective, finer.get());
        if (further == Outcome.STEP_LIMIT) {
            stopping.resume();
            return iterate(objective, stopping);
        }
        return further.endsFit() ? further : outcome;
    }

    /** Moves the objective unless the point has run away, and returns whether it now has a finite value there. */
    static boolean tryPoint(Objective objective, double[] point) {
        if (!(Sizes.max(point) < RUNAWAY)) {
            return false;
        }
        objective.moveTo(point);
        return Double.isFinite(objective.value());
    }

    private Outcome iterate(Objective objective, Stopping stopping) {
        double[] gradient = new double[objective.shape().size()];
        while (true) {
            objective.gradient(gradient);
            Optional<Outcome> outcome = stopping.check(
                            objective.value(), objective.machine().norm(gradient))
                    .or(() -> step(objective, gradient, stopping));
            if (outcome.isPresent()) {
                return outcome.get();
            }
        }
    }

    /** Raises the damping until a step leads downhill. Returns an outcome only if none does. */
    private Optional<Outcome> step(Objective objective, double[] gradient, Stopping stopping) {
        Machine machine = objective.machine();
        double[] origin = objective.point().clone();
        double toBeat = objective.value() + objective.resolution();
        DampedSystem system = system(objective, gradient);
        double promised = 0;
        for (int trial = 1; trial <= MAX_TRIALS; trial++, damping *= DAMPING_FACTOR) {
            Optional<double[]> change = system.step(damping);
            if (change.isEmpty()) {
                continue;
            }
            promised = Math.max(promised, -machine.dot(gradient, change.get()) / 2);
            double[] point = origin.clone();
            machine.axpy(Math.scalb(1.0, Math.min(WHOLE_TRIALS - trial, 0)), change.get(), point);
            if (tryPoint(objective, point)) {
                settle(objective);
                if (objective.value() <= toBeat) {
                    damping = Math.max(damping / DAMPING_FACTOR, LEAST_DAMPING);
                    return Optional.empty();
                }
            }
        }
        objective.moveTo(origin);
        damping = FIRST_DAMPING;
        return Optional.of(stopping.stuck(objective, promised));
    }

    /** Turns from conjugate gradients to the stored matrix, for good, once they have cost more than it would. */
    private DampedSystem system(Objective objective, double[] gradient) {
        Optional<Elimination> sides = Elimination.of(objective);
        if (sides.isEmpty()) {
            return new JointSystem(objective, gradient, iteration);
        }
        if (matrix == null
                && iteration.longestRun()
                        > ReducedMatrix.costInSteps(
                                objective.shape(), objective.operator().measurements())) {
            matrix = new ReducedMatrix(objective, sides.get());
        }
        return new ReducedSystem(objective, gradient, sides.get(), iteration, matrix);
    }

    /** Gains what needs no system: the best eliminated factor, and the least ridge among factors of one product. */
    private static void settle(Objective objective) {
        Elimination.of(objective).ifPresent(Elimination::refit);
        objective.balance();
    }
}
