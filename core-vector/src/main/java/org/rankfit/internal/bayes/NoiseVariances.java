package org.rankfit.internal.bayes;

import java.util.Arrays;
import org.rankfit.internal.operator.Cells;

/**
 * The noise's variance, σ²·sᵢ·sⱼ. Each factor is its squared residuals over their degrees of freedom (MacKay, 1992).
 */
final class NoiseVariances {

    /** A row's variance is drawn towards the common one by this many cells' worth. */
    private static final double PRIOR_CELLS = 20;

    /** On values near 1, σ² starts here. From higher up, weak components pass for noise and die. */
    private static final double FIRST = 0.1;

    private static final double SMALLEST = 1e-9;

    /** σ² falls to at least this share of itself in a sweep, so that the factors keep up. */
    private static final double FASTEST_FALL = 0.7;

    private final Cells cells;
    private final double[] rows;
    private final double[] cols;
    private double common = FIRST;

    NoiseVariances(Cells cells) {
        this.cells = cells;
        rows = new double[cells.rows()];
        cols = new double[cells.cols()];
        Arrays.fill(rows, 1);
        Arrays.fill(cols, 1);
    }

    double ofRow(int row) {
        return common * rows[row];
    }

    double ofCol(int col) {
        return cols[col];
    }

    double at(int cell) {
        return ofRow(cells.row(cell)) * cols[cells.col(cell)];
    }

    void learn(double[] squares, double[] freedom) {
        learn(rows, true, squares, freedom);
        learn(cols, false, squares, freedom);
        double sum = 0;
        double count = Double.MIN_NORMAL;
        for (int cell = 0; cell < squares.length; cell++) {
            sum += squares[cell] / at(cell);
            count += freedom[cell];
        }
        common = Math.max(common * Math.max(sum / count, FASTEST_FALL), SMALLEST);
    }

    private void learn(double[] variances, boolean ofRows, double[] squares, double[] freedom) {
        double[] sums = new double[variances.length];
        double[] counts = new double[variances.length];
        for (int cell = 0; cell < squares.length; cell++) {
            int owner = ofRows ? cells.row(cell) : cells.col(cell);
            sums[owner] += squares[cell] / (ofRows ? cols[cells.col(cell)] : rows[cells.row(cell)]);
            counts[owner] += freedom[cell];
        }
        double mean = Arrays.stream(sums).sum() / (Arrays.stream(counts).sum() + Double.MIN_NORMAL) + Double.MIN_NORMAL;
        Arrays.setAll(variances, i -> (sums[i] / mean + PRIOR_CELLS) / (counts[i] + PRIOR_CELLS));
    }
}
