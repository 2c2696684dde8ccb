package org.rankfit.internal.solver;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.BlockPreconditioner;
import org.rankfit.internal.objective.Objective;

/**
 * Variable projection in Ruhe and Wedin's second form, damped as by Hong and Fitzgibbon (2015). With U kept and V
 * eliminated, the step solves (H_UU − H_UV H_VV⁻¹ H_VU + λD) δU = −(g_U − H_UV H_VV⁻¹ g_V). Only U is damped, so V
 * follows it freely along the curved valleys in which other solvers crawl.
 */
final class ReducedSystem implements DampedSystem {
    /** A component below this share of the strongest is damped no further, so that it can still grow. */
    private static final double WEAKEST = 1e-8;

    private final Machine machine;
    private final Elimination sides;
    private final ConjugateGradients iteration;
    private final @Nullable ReducedMatrix matrix;
    private final Factor kept;
    private final Factor eliminated;
    private final double[] gradient;
    private final double[] weights;
    private final double[] ridge;
    private final double[] metric;
    private final RowSystems systems;
    private final double[] outputs;
    private final double[] response;
    private final double[] downhill;

    /** Solves by the matrix if there is one, and otherwise by conjugate gradients. */
    ReducedSystem(
            Objective objective,
            double[] gradient,
            Elimination sides,
            ConjugateGradients iteration,
            @Nullable ReducedMatrix matrix) {
        this.iteration = iteration;
        this.gradient = gradient;
        this.sides = sides;
        this.matrix = matrix;
        machine = objective.machine();
        double[] point = objective.point().clone();
        kept = sides.kept(point);
        eliminated = sides.eliminated(point);
        weights = objective.weights().clone();
        ridge = BlockPreconditioner.diagonal(objective, eliminated);
        metric = metric(DampedSystem.curvature(objective, weights));
        systems = sides.systems(weights);
        outputs = new double[weights.length];
        response = new double[weights.length];
        downhill = downhill();
        if (matrix != null) {
            matrix.assemble(kept, eliminated, weights, systems);
        }
    }

    @Override
    public Optional<double[]> step(double damping) {
        double[] diagonal = ridge.clone();
        machine.axpy(damping, metric, diagonal);
        return (matrix == null ? Optional.of(iterate(diagonal)) : matrix.solve(diagonal, downhill))
                .map(this::withEliminated);
    }

    /**
     * Returns D, which measures δU against U made orthonormal, as a turn of its span. So a step has no part that only
     * mixes U's columns, which would change nothing, and weak components wait until the strong ones have settled.
     */
    private double[] metric(double curvature) {
        double[] squares = kept.columnSquares();
        double strongest = Sizes.max(squares);
        return Arrays.stream(squares)
                .map(square -> curvature * (square > WEAKEST * strongest ? strongest / square : 1 / WEAKEST))
                .toArray();
    }

    /** Returns −g_U + H_UV H_VV⁻¹ g_V. */
    private double[] downhill() {
        Factor alone = Factor.zeros(eliminated.rows(), eliminated.rank());
        systems.solve(sides.eliminated(gradient), alone);
        sides.measure(kept, alone, outputs);
        Arrays.setAll(outputs, cell -> weights[cell] * outputs[cell]);
        return sides.spread(outputs)
                .times(eliminated)
                .add(-1, sides.kept(gradient), machine.kernels())
                .values();
    }

    /** Completes δU by δV = −H_VV⁻¹ (g_V + H_VU δU). */
    private double[] withEliminated(double[] keptChange) {
        double[] step = new double[gradient.length];
        asKept(keptChange).copyTo(sides.kept(step));
        Factor pull = coupling(asKept(keptChange)).add(1, sides.eliminated(gradient), machine.kernels());
        systems.solve(pull.scaleColumns(c -> -1), sides.eliminated(step));
        return step;
    }

    private double[] iterate(double[] diagonal) {
        RowSystems preconditioner = new RowSystems(sides.keptBlocks(unabsorbedWeights(), eliminated), diagonal);
        return iteration.solve(
                (in, out) -> multiply(diagonal, asKept(in), asKept(out)),
                (in, out) -> preconditioner.solve(asKept(in), asKept(out)),
                downhill,
                machine);
    }

    /** Returns each weight times one less its cell's leverage on V. These give the system's own diagonal blocks. */
    private double[] unabsorbedWeights() {
        double[] white = new double[kept.rank()];
        for (int cell = 0; cell < weights.length; cell++) {
            systems.whiten(sides.eliminatedRow(cell), kept.values(), kept.start(sides.keptRow(cell)), white);
            double leverage = 0;
            for (double entry : white) {
                leverage += weights[cell] * entry * entry;
            }
            outputs[cell] = weights[cell] * Math.max(1 - leverage, 0);
        }
        return outputs;
    }

    private void multiply(double[] diagonal, Factor in, Factor out) {
        Factor absorbed = coupling(in);
        systems.solve(absorbed, absorbed);
        sides.measure(kept, absorbed, response);
        for (int cell = 0; cell < outputs.length; cell++) {
            outputs[cell] -= weights[cell] * response[cell];
        }
        in.copyTo(out);
        sides.spread(outputs).addProduct(eliminated, out.scaleColumns(c -> diagonal[c]));
    }

    /** Returns H_VU δU, and leaves the weighted change of each cell in {@link #outputs}. */
    private Factor coupling(Factor keptChange) {
        sides.measure(keptChange, eliminated, outputs);
        for (int cell = 0; cell < outputs.length; cell++) {
            outputs[cell] *= weights[cell];
        }
        return sides.spread(outputs).transposeTimes(kept);
    }

    private Factor asKept(double[] values) {
        return Factor.of(values, kept.rows(), kept.rank());
    }
}
