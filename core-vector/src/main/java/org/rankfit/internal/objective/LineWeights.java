package org.rankfit.internal.objective;

import java.util.Arrays;
import org.rankfit.internal.operator.Cells;

/** The sum of the objective's {@link Objective#weights} over the cells of each row, and of each column. */
@SuppressWarnings("ArrayRecordComponent")
public record LineWeights(double[] rows, double[] cols) {

    /** Takes an objective whose operator reads cells. */
    public static LineWeights of(Objective objective) {
        Cells cells = objective.operator().cells().orElseThrow();
        if (objective.isLeastSquares()) {
            return new LineWeights(
                    Arrays.stream(cells.rowCounts()).asDoubleStream().toArray(),
                    Arrays.stream(cells.colCounts()).asDoubleStream().toArray());
        }
        LineWeights sums = new LineWeights(new double[cells.rows()], new double[cells.cols()]);
        cells.addMargins(objective.machine().workers(), objective.weights(), sums.rows, sums.cols);
        return sums;
    }
}
