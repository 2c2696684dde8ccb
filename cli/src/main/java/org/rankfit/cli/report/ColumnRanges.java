package org.rankfit.cli.report;

import java.util.stream.IntStream;
import org.rankfit.ColumnKind;
import org.rankfit.Fit;

/** Places each value in its own column's range, from 0 to 1, so that columns of any units share one scale of colours. */
final class ColumnRanges {

    /** The share of a column's estimates at either end that may lie beyond its range. */
    private static final double EXTREMES = 0.02;

    private static final int SAMPLE = 256;

    private final Fit fit;
    private final double[] low;
    private final double[] high;

    ColumnRanges(Fit fit) {
        this.fit = fit;
        low = new double[fit.cols()];
        high = new double[fit.cols()];
        IntStream.range(0, fit.cols()).forEach(this::measure);
    }

    double place(int col, double value) {
        return high[col] > low[col]
                ? Math.max(0, Math.min((even(col, value) - low[col]) / (high[col] - low[col]), 1))
                : 0.5;
    }

    private void measure(int col) {
        ColumnKind kind = fit.columnKind(col);
        if (kind == ColumnKind.CATEGORY || kind == ColumnKind.BINARY) {
            low[col] = fit.limits(col).lower();
            high[col] = fit.limits(col).upper();
            return;
        }
        double[] rising = Blocks.spread(fit.rows(), SAMPLE)
                .mapToDouble(row -> even(col, fit.predict(row, col)))
                .sorted()
                .toArray();
        int cut = (int) (EXTREMES * rising.length);
        low[col] = rising[cut];
        high[col] = rising[rising.length - 1 - cut];
    }

    private double even(int col, double value) {
        return fit.columnKind(col) == ColumnKind.LOG ? Math.log(value) : value;
    }
}
