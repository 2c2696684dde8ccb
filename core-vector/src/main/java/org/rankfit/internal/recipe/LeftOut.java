package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.objective.LineWeights;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Cells;

/**
 * The residuals that a fit would have if each measurement were left out of it, r + qψ, without refitting. For cells, q
 * sums vᵀB⁻¹v over the cell's row and column, with each block B taken as diagonal and corrected for its own sampling as
 * Marchenko and Pastur's law says. Other operators have one q for all, the γ of the recipe's leverage.
 *
 * <p>It reads the objective's own arrays, so it holds only until the descent moves.
 */
final class LeftOut {

    private static final int MAX_ITERATIONS = 12;
    private static final double SETTLED = 0.02;

    /** A row with fewer cells than components, and no ridge, is given this doubt in place of an infinite one. */
    private static final double MOST_DOUBT = 100;

    /** Beyond so many cells, each gets the average q of its row and column, which saves a pass and an array. */
    private static final int MOST_OWN_DOUBTS = 1 << 18;

    private final double[] residuals;
    private final double[] slopes;
    private final double[] rowDoubts;
    private final double[] colDoubts;

    private final double meanCurvature;
    private final IntToDoubleFunction give;

    LeftOut(Descent descent) {
        Objective objective = descent.objective();
        rowDoubts = new double[objective.shape().rows()];
        colDoubts = new double[objective.shape().cols()];
        meanCurvature = objective.isLeastSquares() ? 1 : Math.max(Sizes.mean(objective.curvature()), 0);
        if (objective.operator().cells().isPresent()) {
            give = ofCells(objective, descent.evidence());
        } else {
            double gamma = descent.leverage();
            give = i -> gamma;
        }
        residuals = objective.residuals();
        slopes = objective.slopes();
        objective.freeScratch();
    }

    double residual(int position) {
        return residuals[position] + give.applyAsDouble(position) * slopes[position];
    }

    /**
     * Returns the size of a left-out residual over that of the noise, which it exceeds by the prediction's own error.
     */
    double inflation(int position) {
        return Math.sqrt(1 + give.applyAsDouble(position) * meanCurvature);
    }

    double studentised(int position) {
        return residual(position) / inflation(position);
    }

    /** Returns the variance that each row gives its predictions, over that of the noise. */
    double[] rowDoubts() {
        return rowDoubts;
    }

    double[] colDoubts() {
        return colDoubts;
    }

    private IntToDoubleFunction ofCells(Objective objective, Evidence evidence) {
        Cells cells = evidence.cells();
        Shape shape = objective.shape();
        LineWeights weights = LineWeights.of(objective);
        double[] rowTotals = weights.rows();
        double meanWeight =
                Math.max(Sizes.sum(rowTotals, 0, rowTotals.length) / cells.measurements(), Double.MIN_NORMAL);
        if (shape.semidefinite()) {
            objective.machine().axpy(1, weights.cols(), rowTotals);
        }
        double[] colTotals = shape.semidefinite() ? rowTotals : weights.cols();
        double[] squares = objective.point().clone();
        Arrays.setAll(squares, i -> squares[i] * squares[i]);
        Factor left = shape.left(squares);
        Factor right = shape.right(squares);
        Factor byRow = inverseDiagonals(
                rowTotals,
                usualWeights(evidence, cells::row, shape.rows(), meanWeight),
                meanSquares(right, colTotals),
                objective.ridge(),
                rowDoubts);
        Factor byCol = inverseDiagonals(
                colTotals,
                usualWeights(evidence, cells::col, shape.cols(), meanWeight),
                meanSquares(left, rowTotals),
                objective.ridge(),
                colDoubts);
        if (cells.measurements() > MOST_OWN_DOUBTS && objective.response().isPlain()) {
            return cell -> (rowDoubts[cells.row(cell)] + colDoubts[cells.col(cell)]) / meanWeight;
        }
        double[] own = new double[cells.measurements()];
        // One pass would not repay the compiling of a vector kernel for this width.
        Arrays.setAll(own, objective.operator().outputs(byRow.beside(left), right.beside(byCol)));
        objective.response().carryVariances(own);
        return cell -> own[cell];
    }

    /** Returns the weight w̄ of a sound cell in each row, which is lower where the measurements were given less. */
    private static double[] usualWeights(Evidence evidence, IntUnaryOperator owner, int size, double meanWeight) {
        double[] usual = new double[size];
        int[] counts = new int[size];
        double total = 0;
        for (int cell = 0; evidence.weights() != null && cell < evidence.size(); cell++) {
            usual[owner.applyAsInt(cell)] += evidence.weight(cell);
            counts[owner.applyAsInt(cell)]++;
            total += evidence.weight(cell);
        }
        double mean = total / evidence.size();
        Arrays.setAll(usual, row -> counts[row] == 0 ? meanWeight : meanWeight * usual[row] / counts[row] / mean);
        return usual;
    }

    /** Solves q = Σ g/(g·W/(1 + w̄q) + ρ) for each row, where g is the other factor's mean square in a component. */
    private static Factor inverseDiagonals(
            double[] totals, double[] usual, double[] meanSquares, double[] ridge, double[] doubts) {
        Factor inverses = Factor.zeros(totals.length, ridge.length);
        for (int row = 0; row < totals.length; row++) {
            double before = -1;
            for (int i = 0; i < MAX_ITERATIONS && doubts[row] > before + SETTLED * (1 + before); i++) {
                before = doubts[row];
                double effective = Math.max(totals[row] / (1 + before), usual[row] / MOST_DOUBT);
                double sum = 0;
                for (int c = 0; c < ridge.length; c++) {
                    double precision = meanSquares[c] * effective + ridge[c];
                    inverses.set(row, c, precision > Double.MIN_NORMAL ? 1 / precision : 0);
                    sum += meanSquares[c] * inverses.get(row, c);
                }
                doubts[row] = Math.min(usual[row] * sum, MOST_DOUBT);
            }
        }
        return inverses;
    }

    /** Averages over cells, so each row counts as much as its cells weigh. */
    private static double[] meanSquares(Factor squares, double[] totals) {
        double total = Sizes.sum(totals, 0, totals.length) + Double.MIN_NORMAL;
        double[] means = new double[squares.rank()];
        for (int row = 0; row < totals.length; row++) {
            for (int c = 0; c < means.length; c++) {
                means[c] += totals[row] / total * squares.get(row, c);
            }
        }
        return means;
    }
}
