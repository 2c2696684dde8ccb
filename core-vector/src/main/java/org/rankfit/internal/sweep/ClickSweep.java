package org.rankfit.internal.sweep;

import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.partitions.Both;
import org.rankfit.internal.partitions.ColumnStep;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.partitions.Totals;

/**
 * Alternating least squares for clicks (Hu, Koren and Volinsky, 2008). Every cell of the matrix is a 0 of weight 1, and a
 * clicked one instead a 1 of weight 1 + e. With the other side's Gram matrix G standing for all the zeros, a line solves
 *
 * <pre>(G + λ + Σ e·v vᵀ) x = Σ (1 + e)·v + λ·m</pre>
 *
 * <p>with sums over its clicks alone. Its ridge λ is in proportion to its summed weight (Rendle and others, 2022), and m is
 * what its features predict. Both factors are first turned so that G is diagonal: a step of conjugate gradients then
 * costs k for each click and no k², and the diagonal preconditions it well.
 */
public final class ClickSweep {
    private final Partitions<ClickPartition> partitions;
    private final int rank;
    private final ClickSolver.Terms ofRows;
    private final ClickSolver.Terms ofCols;

    /**
     * Starts from random columns, whose Gram matrix is about as large as the ridge.
     *
     * @param weight is e at a confidence of 1
     * @param ridge is the mean of λ over the lines of either side
     */
    public ClickSweep(
            Partitions<ClickPartition> partitions, ClickCells.Size size, int rank, double weight, double ridge) {
        this.partitions = partitions;
        this.rank = rank;
        double extra = (float) weight * size.confidence();
        ofRows = new ClickSolver.Terms((float) weight, ridge / (size.cols() + extra / size.rows()), size.cols());
        ofCols = new ClickSolver.Terms((float) weight, ridge / (size.rows() + extra / size.cols()), size.rows());
        double reach = Math.sqrt(3 * ridge / size.cols());
        partitions.change(partition -> partition.start(rank, reach));
    }

    /** Updates every row, and then every column. */
    public void sweep() {
        updateRows();
        partitions.updateCols(new Columns(ofCols, diagonalise(true)));
    }

    /** Solves the rows for the last columns, as a new row will be. */
    public void finish() {
        updateRows();
    }

    public Partitions<ClickPartition> partitions() {
        return partitions;
    }

    /** Returns a row's ridge over its summed weight. */
    public double rowRidge() {
        return ofRows.ridge();
    }

    /** Returns half the weighted sum of the squared errors of all the cells. */
    public double loss() {
        float weight = ofRows.weight();
        Both<Totals> grams = partitions.sum(partition -> new Both<>(partition.gram(true), partition.gram(false)));
        double sum = partitions
                .sum(partition -> partition.sumOfClicks(
                        (confidence, entry) -> (1 + weight * confidence) * (1 - entry) * (1 - entry) - entry * entry))
                .get(0);
        for (int i = 0; i < rank * rank; i++) {
            sum += grams.rows().get(i) * grams.cols().get(i);
        }
        return sum / 2;
    }

    /** Returns the sum of the squared errors of the clicked cells. */
    public double clickedSquares() {
        return partitions
                .sum(partition -> partition.sumOfClicks((confidence, entry) -> (1 - entry) * (1 - entry)))
                .get(0);
    }

    /** Returns the Gram matrix of one side's factor. */
    public Factor gram(boolean rows) {
        return Factor.of(partitions.sum(partition -> partition.gram(rows)).values(), rank, rank);
    }

    private void updateRows() {
        double[] gram = diagonalise(false);
        ClickSolver.Terms terms = ofRows;
        partitions.change(partition -> partition.solve(true, terms, gram));
    }

    /** Turns both factors so that one side's Gram matrix is diagonal, and returns that diagonal. */
    private double[] diagonalise(boolean rows) {
        Eigen gram = Eigen.of(gram(rows));
        Factor turn = gram.vectors();
        partitions.change(partition -> partition.turn(turn));
        return gram.values();
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Columns(ClickSolver.Terms terms, double[] gram) implements ColumnStep<ClickPartition> {
        @Override
        public void atOnce(ClickPartition partition) {
            partition.solve(false, terms, gram);
        }

        @Override
        public int rounds() {
            return ClickSolver.ROUNDS;
        }

        @Override
        public float[] give(ClickPartition partition, int round) {
            return partition.give(round, terms, gram);
        }

        @Override
        public void take(ClickPartition partition, int round, float[] totals) {
            partition.take(round, terms, gram, totals);
        }
    }
}
