package org.rankfit.internal.sweep;

import java.util.Arrays;
import org.rankfit.internal.algebra.Factor;

/**
 * What a sweep has learned of the rows, or of the columns, on the model's scale. A lane here is a component, or last of
 * all the offset.
 *
 * @param means one row for each line
 * @param uncertainty each lane's variance within a line, on average over the lines
 * @param precisions each lane's precision under the prior
 * @param doubts the variance that each line leaves a typical one of its cells
 */
@SuppressWarnings("ArrayRecordComponent")
public record SideEstimate(Factor means, double[] uncertainty, double[] precisions, double[] doubts) {

    static SideEstimate of(Beliefs side, FactorPrior prior) {
        int rank = side.width - Beliefs.OFFSETS;
        SideEstimate estimate = new SideEstimate(
                Factor.zeros(side.lines(), rank + 1),
                new double[rank + 1],
                new double[rank + 1],
                new double[side.lines()]);
        for (int line = 0; line < side.lines(); line++) {
            estimate.copy(side, line);
        }
        Arrays.setAll(estimate.precisions, c -> prior.precisions()[c < rank ? Beliefs.OFFSETS + c : side.offset()]);
        return estimate;
    }

    public int rank() {
        return means.rank() - 1;
    }

    private void copy(Beliefs side, int line) {
        for (int c = 0; c <= rank(); c++) {
            int lane = c < rank() ? Beliefs.OFFSETS + c : side.offset();
            means.set(line, c, side.mean(line, lane));
            uncertainty[c] += side.variance(line, lane) / side.lines();
        }
        doubts[line] = side.doubt(line);
    }
}
