package org.rankfit.internal.solver;

import java.util.Arrays;
import java.util.Optional;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.BlockPreconditioner;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Operator;

/** The Levenberg-Marquardt system (JᵀWJ + ρ + λ) δ = −g in both factors at once, where neither can be eliminated. */
final class JointSystem implements DampedSystem {
    private final Machine machine;
    private final ConjugateGradients iteration;
    private final Operator operator;
    private final Shape shape;
    private final double[] point;
    private final double[] downhill;
    private final double[] weights;
    private final double[] ridge;
    private final double curvature;
    private final double[] outputs;
    private final Blocks leftBlocks;
    private final Blocks rightBlocks;

    /** The factors must be balanced, so that one diagonal serves both. */
    JointSystem(Objective objective, double[] gradient, ConjugateGradients iteration) {
        this.iteration = iteration;
        machine = objective.machine();
        operator = objective.operator();
        shape = objective.shape();
        point = objective.point().clone();
        downhill = Arrays.stream(gradient).map(entry -> -entry).toArray();
        weights = objective.weights().clone();
        ridge = BlockPreconditioner.diagonal(objective, shape.left(point));
        curvature = DampedSystem.curvature(objective, weights);
        outputs = new double[weights.length];
        leftBlocks = operator.leftBlocks(weights, shape.right(point));
        rightBlocks = operator.rightBlocks(weights, shape.left(point));
        if (shape.semidefinite()) {
            machine.axpy(1, rightBlocks.values(), leftBlocks.values());
        }
    }

    @Override
    public Optional<double[]> step(double damping) {
        double[] diagonal =
                Arrays.stream(ridge).map(entry -> entry + damping * curvature).toArray();
        RowSystems left = new RowSystems(leftBlocks, diagonal);
        RowSystems right = shape.semidefinite() ? left : new RowSystems(rightBlocks, diagonal);
        return Optional.of(iteration.solve(
                (in, out) -> multiply(diagonal, in, out),
                (in, out) -> {
                    left.solve(shape.left(in), shape.left(out));
                    right.solve(shape.right(in), shape.right(out));
                },
                downhill,
                machine));
    }

    private void multiply(double[] diagonal, double[] in, double[] out) {
        operator.measureChange(shape, point, in, outputs);
        Arrays.setAll(outputs, i -> weights[i] * outputs[i]);
        System.arraycopy(in, 0, out, 0, in.length);
        shape.stacked(out).scaleColumns(c -> diagonal[c]);
        operator.addPullback(shape, point, outputs, out);
    }
}
