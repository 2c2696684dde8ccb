package org.rankfit.internal.solver;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.BlockPreconditioner;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.objective.Preconditioner;

/**
 * The Gauss-Newton matrix C = JᵀWJ + ρ of an objective at its point, and a preconditioner that does not depend on the
 * units of the matrix's rows and columns. It holds until the objective moves.
 */
final class Linearization implements Preconditioner {

    /** Enough to find each row's scale to a small factor, which is all that a preconditioner needs. */
    private static final int PROBES = 4;

    private final Objective objective;
    private final Machine machine;
    private final Shape shape;
    private final double[] weights;
    private final double[] outputs;
    private final double[] ridge;
    private final BlockPreconditioner blocks;

    /** How many times stiffer each row of the factors is than its block says. */
    private final double[] stiffness;

    Linearization(Objective objective) {
        this.objective = objective;
        machine = objective.machine();
        shape = objective.shape();
        weights = objective.weights().clone();
        outputs = new double[weights.length];
        ridge = new double[shape.size()];
        Arrays.fill(ridge, 1);
        double[] ofLeft = BlockPreconditioner.diagonal(objective, shape.right(objective.point()));
        shape.left(ridge).scaleColumns(c -> ofLeft[c]);
        if (!shape.semidefinite()) {
            double[] ofRight = BlockPreconditioner.diagonal(objective, shape.left(objective.point()));
            shape.right(ridge).scaleColumns(c -> ofRight[c]);
        }
        blocks = new BlockPreconditioner(objective);
        stiffness = probe();
    }

    /** Sets out = C·direction, and returns directionᵀ·C·direction as a sum of squares, which cancels no digits. */
    double multiply(double[] direction, double[] out) {
        objective.operator().measureChange(shape, objective.point(), direction, outputs);
        Arrays.setAll(out, i -> ridge[i] * direction[i]);
        objective.penalty().addBalanceCurvature(shape, objective.point(), direction, out, machine.kernels());
        double curvature = machine.dot(direction, out);
        for (int i = 0; i < outputs.length; i++) {
            curvature += weights[i] * outputs[i] * outputs[i];
            outputs[i] *= weights[i];
        }
        objective.operator().addPullback(shape, objective.point(), outputs, out);
        return curvature;
    }

    @Override
    public void apply(double[] in, double[] out) {
        blocks.apply(in, out);
        shape.stacked(out).scaleRows(row -> stiffness[row] > 0 ? 1 / stiffness[row] : 0);
    }

    /** Returns gᵀg/2ρ, which no step can gain more than, since C is at least ρ. Without a ridge it is infinite. */
    double mostGain(double[] gradient) {
        double sum = 0;
        for (int i = 0; i < gradient.length; i++) {
            sum += gradient[i] == 0 ? 0 : gradient[i] * gradient[i] / ridge[i];
        }
        return sum / 2;
    }

    /** For standard normal z and z′, p = Jᵀ√W z + √ρ z′ has covariance C, so pᵀB⁻¹p compares C with a row's block B. */
    private double[] probe() {
        SplittableRandom random = new SplittableRandom(0);
        double[] sums = new double[shape.stackedRows()];
        double[] solved = new double[shape.size()];
        for (int probe = 0; probe < PROBES; probe++) {
            double[] pull = Factor.random(shape.size(), 1, random)
                    .scaleRows(i -> Math.sqrt(ridge[i]))
                    .values();
            Arrays.setAll(outputs, i -> random.nextGaussian() * Math.sqrt(weights[i]));
            objective.operator().addPullback(shape, objective.point(), outputs, pull);
            blocks.apply(pull, solved);
            for (int i = 0; i < pull.length; i++) {
                sums[i / shape.rank()] += pull[i] * solved[i] / (PROBES * shape.rank());
            }
        }
        return sums;
    }
}
