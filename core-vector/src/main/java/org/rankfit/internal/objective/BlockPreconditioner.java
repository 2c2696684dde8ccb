package org.rankfit.internal.objective;

import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Workers;

/**
 * The inverse of one Gauss-Newton block for each row of U and V. It undoes the spread of the singular values and the
 * uneven sampling of rows, which are what make a plain gradient slow.
 */
public final class BlockPreconditioner implements Preconditioner {

    /** A share of its own diagonal keeps a block invertible when its row has fewer cells than the rank. */
    private static final double DAMPING = 1e-4;

    /** A share of the mean diagonal does the same for a component that is zero. */
    private static final double FLOOR = 1e-12;

    /** Fewer rows than this do not pay for a thread. */
    private static final int ROWS_PER_TASK = 1024;

    private final Shape shape;
    private final Workers workers;
    private final Blocks left;
    private final Blocks right;

    /**
     * Builds the blocks at the objective's point. They hold until the next preconditioner of that operator is built.
     */
    public BlockPreconditioner(Objective objective) {
        shape = objective.shape();
        workers = objective.machine().workers();
        double[] weights = objective.weights();
        left = objective.operator().leftBlocks(weights, shape.right(objective.point()));
        right = objective.operator().rightBlocks(weights, shape.left(objective.point()));
        if (shape.semidefinite()) {
            objective.machine().axpy(1, right.values(), left.values());
        } else {
            invert(right, diagonal(objective, shape.left(objective.point())));
        }
        invert(left, diagonal(objective, shape.right(objective.point())));
    }

    @Override
    public void apply(double[] in, double[] out) {
        workers.forParts(
                shape.rows(), ROWS_PER_TASK, (from, to) -> left.multiply(from, to, shape.left(in), shape.left(out)));
        if (!shape.semidefinite()) {
            workers.forParts(
                    shape.cols(),
                    ROWS_PER_TASK,
                    (from, to) -> right.multiply(from, to, shape.right(in), shape.right(out)));
        }
    }

    /** What the ridge and η/2·‖M‖² add to each block's diagonal. */
    public static double[] diagonal(Objective objective, Factor other) {
        double[] diagonal = objective.ridge().clone();
        if (!objective.penalty().isNone()) {
            objective.machine().axpy(objective.penalty().matrixRidge(), other.columnSquares(), diagonal);
        }
        return diagonal;
    }

    private void invert(Blocks blocks, double[] ridge) {
        double trace = 0;
        for (int row = 0; row < blocks.count(); row++) {
            for (int c = 0; c < ridge.length; c++) {
                trace += blocks.diagonal(row, c);
            }
        }
        double floor = trace > 0 ? FLOOR * trace / blocks.count() / ridge.length : 1;
        workers.forParts(blocks.count(), ROWS_PER_TASK, (from, to) -> {
            for (int row = from; row < to; row++) {
                for (int c = 0; c < ridge.length; c++) {
                    blocks.addToDiagonal(row, c, ridge[c] + DAMPING * blocks.diagonal(row, c) + floor);
                }
                blocks.invert(row);
            }
        });
    }
}
