package org.rankfit.internal.objective;

import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.operator.Operator;

/**
 * Stands in for the {@link BlockPreconditioner} of a completion problem whose rows all have many cells. A row's block
 * is then near its total weight times the other factor's mean outer product, which is diagonal where the factors are
 * balanced. That takes about a quarter more steps than the blocks, but building those costs as much as four.
 */
public final class DiagonalPreconditioner implements Preconditioner {

    /** With c cells in a row, the eigenvalues of its block lie within (1 ± √(rank/c))² of this guess. */
    private static final int CELLS_PER_COMPONENT = 8;

    /** So small a share of the rows and columns may have fewer. */
    private static final double THIN_SHARE = 0.01;

    /** With fewer cells than this the blocks take only milliseconds. */
    private static final int FEWEST_CELLS = 1 << 18;

    /** A share of the mean diagonal keeps a component that is zero from dividing by zero. */
    private static final double FLOOR = 1e-12;

    private final Workers workers;
    private final double[] inverse;

    /** Builds the diagonal at the point of an objective that it {@link #suits}, whose factors must be balanced. */
    public DiagonalPreconditioner(Objective objective) {
        Shape shape = objective.shape();
        workers = objective.machine().workers();
        LineWeights weights = LineWeights.of(objective);
        double[] rowWeights = weights.rows();
        double[] colWeights = weights.cols();
        inverse = new double[shape.size()];
        fill(shape.left(inverse), rowWeights, meanSquares(shape.right(objective.point()), colWeights), objective);
        fill(shape.right(inverse), colWeights, meanSquares(shape.left(objective.point()), rowWeights), objective);
    }

    /** Returns whether a problem is large enough, and sampled well enough, to gain by this. */
    public static boolean suits(Operator operator, Shape shape) {
        return operator.measurements() >= FEWEST_CELLS
                && !shape.semidefinite()
                && operator.cells()
                        .filter(cells -> cells.thinnerThan(CELLS_PER_COMPONENT * shape.rank())
                                <= THIN_SHARE * shape.stackedRows())
                        .isPresent();
    }

    @Override
    public void apply(double[] in, double[] out) {
        workers.forChunks(out.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = inverse[i] * in[i];
            }
        });
    }

    /** Returns each component's mean square, over rows of these weights. */
    private static double[] meanSquares(Factor factor, double[] weights) {
        double total = Math.max(Sizes.sum(weights, 0, weights.length), Double.MIN_NORMAL);
        double[] squares = new double[factor.rank()];
        for (int row = 0; row < factor.rows(); row++) {
            double share = weights[row] / total;
            for (int c = 0; c < squares.length; c++) {
                squares[c] += share * factor.get(row, c) * factor.get(row, c);
            }
        }
        return squares;
    }

    private static void fill(Factor inverse, double[] weights, double[] squares, Objective objective) {
        double mean = Sizes.mean(weights) * Sizes.mean(squares);
        double floor = mean > 0 ? FLOOR * mean : 1;
        double[] ridge = objective.ridge();
        for (int row = 0; row < inverse.rows(); row++) {
            for (int c = 0; c < squares.length; c++) {
                inverse.set(row, c, 1 / (weights[row] * squares[c] + ridge[c] + floor));
            }
        }
    }
}
