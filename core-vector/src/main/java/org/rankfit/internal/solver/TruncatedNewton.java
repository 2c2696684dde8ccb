package org.rankfit.internal.solver;

import java.util.Arrays;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.BlockPreconditioner;
import org.rankfit.internal.objective.Objective;

/** Minimises the objective's quadratic model within a radius, measured in the norm of the block preconditioner. */
final class TruncatedNewton {

    /** Conjugate gradients stop when they have cut the model's gradient to this share. */
    private static final double FORCING = 0.03;

    private static final int MAX_STEPS = 250;

    private final Objective objective;
    private final Machine machine;
    private final BlockPreconditioner preconditioner;
    private final double[] gradient;
    private final double[] preconditionedGradient;

    @SuppressWarnings("ArrayRecordComponent")
    record Step(double[] change, double length, double promisedGain) {}

    TruncatedNewton(Objective objective, double[] gradient) {
        this.objective = objective;
        this.gradient = gradient;
        machine = objective.machine();
        preconditioner = new BlockPreconditioner(objective);
        preconditionedGradient = new double[gradient.length];
        preconditioner.apply(gradient, preconditionedGradient);
    }

    /** Returns the length of the preconditioned gradient. */
    double gradientLength() {
        return Math.sqrt(machine.dot(gradient, preconditionedGradient));
    }

    /**
     * The products of step s and direction d in the preconditioner's norm follow from recurrences, without applying it.
     */
    Step within(double radius) {
        double[] step = new double[gradient.length];
        double[] residual = gradient.clone();
        double[] preconditioned = preconditionedGradient.clone();
        double[] direction = Arrays.stream(preconditioned).map(entry -> -entry).toArray();
        double[] product = new double[gradient.length];
        double size = machine.dot(residual, preconditioned);
        double target = FORCING * FORCING * size;
        double stepStep = 0;
        double stepDirection = 0;
        double directionDirection = size;
        double gain = 0;
        for (int i = 0; i < MAX_STEPS && size > target; i++) {
            Budget.checkInterrupt();
            objective.hessianProduct(direction, product);
            double curvature = machine.dot(direction, product);
            double toEdge =
                    (Math.sqrt(stepDirection * stepDirection + directionDirection * (radius * radius - stepStep))
                                    - stepDirection)
                            / directionDirection;
            boolean inside = curvature * toEdge > size;
            double length = inside ? size / curvature : toEdge;
            machine.axpy(length, direction, step);
            gain += length * (size - length * curvature / 2);
            if (!inside) {
                return new Step(step, radius, gain);
            }
            stepStep += length * (2 * stepDirection + length * directionDirection);
            machine.axpy(length, product, residual);
            preconditioner.apply(residual, preconditioned);
            double turn = machine.dot(residual, preconditioned) / size;
            size *= turn;
            stepDirection = turn * (stepDirection + length * directionDirection);
            directionDirection = size + turn * turn * directionDirection;
            Arrays.setAll(direction, j -> turn * direction[j] - preconditioned[j]);
        }
        return new Step(step, Math.sqrt(stepStep), gain);
    }
}
