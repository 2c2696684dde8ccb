package org.rankfit.internal.solver;

import java.util.function.BiConsumer;
import org.rankfit.internal.kernels.Machine;

/** Solves a positive definite system roughly, which is all that a damped step needs. */
final class ConjugateGradients {
    /** Ends when step i gains less than this share over i of all the steps' gain (Nash and Sofer, 1990). */
    private static final double FORCING = 0.02;

    private static final int MAX_STEPS = 250;

    private int longestRun;

    /** Returns the most steps that any solve has taken. */
    int longestRun() {
        return longestRun;
    }

    /** Both maps write the image of their first argument into their second. */
    double[] solve(
            BiConsumer<double[], double[]> matrix,
            BiConsumer<double[], double[]> preconditioner,
            double[] rightSide,
            Machine machine) {
        double[] solution = new double[rightSide.length];
        double[] residual = rightSide.clone();
        double[] direction = new double[rightSide.length];
        double[] work = new double[rightSide.length];
        preconditioner.accept(residual, direction);
        double size = machine.dot(residual, direction);
        double gain = 0;
        for (int step = 1; step <= MAX_STEPS && size > 0; step++) {
            Budget.checkInterrupt();
            longestRun = Math.max(longestRun, step);
            matrix.accept(direction, work);
            double curvature = machine.dot(direction, work);
            if (!(curvature > 0)) {
                break;
            }
            double length = size / curvature;
            machine.axpy(length, direction, solution);
            gain += length * size;
            if (step * length * size < FORCING * gain) {
                break;
            }
            machine.axpy(-length, work, residual);
            preconditioner.accept(residual, work);
            double turn = machine.dot(residual, work) / size;
            size *= turn;
            for (int i = 0; i < direction.length; i++) {
                direction[i] = work[i] + turn * direction[i];
            }
        }
        return solution;
    }
}
