package org.rankfit.formats;

import java.util.function.IntFunction;

/** The rows of an estimate with the observed values put back. They must be asked for in order, once. */
final class FilledRows implements IntFunction<double[]> {
    private final Entries entries;
    private final IntFunction<double[]> estimate;
    private final int[] order;
    private int next;

    FilledRows(Measurements data, IntFunction<double[]> estimate) {
        this.estimate = estimate;
        entries = data.entries();
        order = entries.orderByRow(data.rows());
    }

    @Override
    public double[] apply(int row) {
        double[] values = estimate.apply(row).clone();
        int[] counts = new int[values.length];
        for (; next < order.length && entries.rowIndex[order[next]] == row; next++) {
            int col = entries.colIndex[order[next]];
            double observed = entries.values[order[next]];
            int count = ++counts[col];
            values[col] = count == 1 ? observed : values[col] + (observed / count - values[col] / count);
        }
        return values;
    }
}
