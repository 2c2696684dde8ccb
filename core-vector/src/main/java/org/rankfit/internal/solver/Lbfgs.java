package org.rankfit.internal.solver;

import java.util.Optional;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.BlockPreconditioner;
import org.rankfit.internal.objective.Objective;

/** Limited-memory BFGS (Liu and Nocedal, 1989), whose first guess at the inverse Hessian is the block preconditioner. */
public final class Lbfgs implements Minimizer {

    /** Building the blocks costs a few evaluations, and they change slowly. */
    private static final int STEPS_PER_PRECONDITIONER = 10;

    @Override
    public Outcome minimize(Objective objective, Stopping stopping) {
        Machine machine = objective.machine();
        int size = objective.shape().size();
        double[] gradient = new double[size];
        double[] nextGradient = new double[size];
        double[] direction = new double[size];
        LineSearch lineSearch = new LineSearch(objective);
        CurvatureMemory memory = new CurvatureMemory(machine, size);
        BlockPreconditioner preconditioner = null;
        objective.gradient(gradient);
        for (int step = 0; ; step++) {
            double value = objective.value();
            Optional<Outcome> outcome = stopping.check(value, machine.norm(gradient));
            if (outcome.isPresent()) {
                return outcome.get();
            }
            if (preconditioner == null || step % STEPS_PER_PRECONDITIONER == 0) {
                preconditioner = new BlockPreconditioner(objective);
            }
            memory.descentDirection(gradient, preconditioner, direction);
            double slope = machine.dot(gradient, direction);
            double length = slope < 0 ? lineSearch.search(value, slope, direction, 1, nextGradient) : 0;
            if (length == 0) {
                return stopping.stuck(objective, Math.abs(slope));
            }
            memory.remember(length, direction, gradient, nextGradient);
            System.arraycopy(nextGradient, 0, gradient, 0, size);
        }
    }
}
