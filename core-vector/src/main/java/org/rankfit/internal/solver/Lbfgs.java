package org.rankfit.internal.solver;

import java.util.Optional;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.BlockPreconditioner;
import org.rankfit.internal.objective.DiagonalPreconditioner;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.objective.Preconditioner;

/**
 * Limited-memory BFGS (Liu and Nocedal, 1989), whose first guess at the inverse Hessian is the block preconditioner.
 */
public final class Lbfgs extends Minimizer {

    /** Building the blocks costs a few evaluations, and they change slowly. */
    private static final int STEPS_PER_PRECONDITIONER = 10;

    /** A promise is believed if it is under this share of the last, since the gains to come then add little to it. */
    private static final double FAST_FALL = 0.4;

    private boolean easy;

    public Lbfgs() {
        this(false);
    }

    /**
     * On an easy problem each step gains several times less than the last. There the diagonal serves for the blocks,
     * and a solve ends as soon as the next step promises too little, without three more to be sure.
     *
     * @param easy whether to expect that, in which case the factors must be balanced before each solve
     */
    public Lbfgs(boolean easy) {
        this.easy = easy;
    }

    /** Returns whether the problem was expected to be easy, and no solve has yet run long enough to refute it. */
    public boolean isEasy() {
        return easy;
    }

    @Override
    Outcome descend(Objective objective, Stopping stopping) {
        Machine machine = objective.machine();
        int size = objective.shape().size();
        double[] gradient = new double[size];
        double[] nextGradient = new double[size];
        double[] direction = new double[size];
        LineSearch lineSearch = new LineSearch(objective);
        CurvatureMemory memory = new CurvatureMemory(machine, size);
        Preconditioner preconditioner = null;
        double lastPromise = Double.POSITIVE_INFINITY;
        objective.gradient(gradient);
        for (int step = 0; ; step++) {
            easy &= step < STEPS_PER_PRECONDITIONER;
            double value = objective.value();
            Optional<Outcome> outcome = stopping.check(value, machine.norm(gradient));
            if (outcome.isPresent()) {
                return outcome.get();
            }
            if (preconditioner == null || step % STEPS_PER_PRECONDITIONER == 0) {
                preconditioner = easy ? new DiagonalPreconditioner(objective) : new BlockPreconditioner(objective);
            }
            memory.descentDirection(gradient, preconditioner, direction);
            double slope = machine.dot(gradient, direction);
            double promise = Math.abs(slope) / 2;
            if (easy && promise < FAST_FALL * lastPromise && stopping.isSmall(promise)) {
                return Outcome.CONVERGED;
            }
            lastPromise = promise;
            double length = slope < 0 ? lineSearch.search(value, slope, direction, 1, nextGradient) : 0;
            if (length == 0) {
                return stopping.stuck(objective, Math.abs(slope));
            }
            memory.remember(length, direction, gradient, nextGradient);
            System.arraycopy(nextGradient, 0, gradient, 0, size);
        }
    }
}
