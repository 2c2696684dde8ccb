package org.rankfit.internal.solver;

import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;

/**
 * One small positive definite system L Lᵀ for each row of a factor, held as L⁻¹. Where a row has hardly enough cells,
 * the whole inverse would lose twice as many digits, and a projection built from it would not stay below the identity.
 */
final class RowSystems {
    /** This share of its own diagonal outweighs the rounding in a block, so that a singular one can be solved. */
    private static final double ROUNDING = 1e-13;

    /** Stands in for a diagonal entry that is zero. */
    private static final double TINY = 1e-100;

    private final Blocks roots;
    private final int rank;

    /** Copies the blocks, and adds one diagonal to each. */
    RowSystems(Blocks blocks, double[] diagonal) {
        rank = blocks.rank();
        roots = new Blocks(blocks.values().clone(), blocks.count(), rank, blocks.width());
        for (int row = 0; row < roots.count(); row++) {
            for (int c = 0; c < rank; c++) {
                roots.addToDiagonal(row, c, diagonal[c] + ROUNDING * roots.diagonal(row, c) + TINY);
            }
            roots.invertRoot(row);
        }
    }

    /** Writes L⁻¹x, with the L of one row, for the x that starts at {@code from}. */
    void whiten(int row, double[] x, int from, double[] out) {
        double[] values = roots.values();
        for (int i = 0, start = roots.start(row); i < rank; i++, start += roots.width()) {
            double sum = 0;
            for (int j = 0; j <= i; j++) {
                sum += values[start + j] * x[from + j];
            }
            out[i] = sum;
        }
    }

    /** Sets each row of {@code out}, which may be {@code in}, to its system's solution for that row of {@code in}. */
    void solve(Factor in, Factor out) {
        double[] values = roots.values();
        double[] white = new double[rank];
        for (int row = 0; row < in.rows(); row++) {
            whiten(row, in.values(), in.start(row), white);
            int start = roots.start(row);
            for (int j = 0; j < rank; j++) {
                double sum = 0;
                for (int i = j; i < rank; i++) {
                    sum += values[start + i * roots.width() + j] * white[i];
                }
                out.set(row, j, sum);
            }
        }
    }
}
