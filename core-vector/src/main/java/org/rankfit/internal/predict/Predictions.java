package org.rankfit.internal.predict;

import org.jspecify.annotations.Nullable;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Timeline;

/** Predicts a model's cells by index, alone or in batches, and allocates nothing. A negative index is unknown. */
public final class Predictions {
    /** So many cells stay in the first cache between the passes over them. */
    private static final int BLOCK = 512;

    /** So many cells are summed side by side, and so many terms of each in one step. */
    private static final int GROUP = 4;

    private final Model model;
    private final Side rows;
    private final Side cols;
    private final double[] left;
    private final double[] right;
    private final int width;

    /** Present if every prediction is just its entry of U Vᵀ, within the limits that all the columns share. */
    private final @Nullable Column limits;

    public Predictions(Model model) {
        this.model = model;
        rows = model.rows();
        cols = model.cols();
        left = rows.slots().values();
        right = cols.slots().values();
        width = rows.slots().rank();
        boolean isEntry = model.columns().isShared()
                && model.columns().get(0).kind() == Kind.NUMBER
                && model.link() == Link.IDENTITY
                && model.linkScale() == 1
                && model.curvature() == null
                && model.timeline() == null;
        limits = isEntry ? model.columns().get(0) : null;
    }

    public double at(int row, int col) {
        double entry = model.entry(rows.axis().slotOf(row), cols.axis().slotOf(col));
        return limits == null ? fromEntry(row, col, entry) : limits.limit(entry);
    }

    /** Gives the bits of {@link #at(int, int)}. The indices are in range. */
    public void at(int[] rowIndex, int[] colIndex, double[] out) {
        int grouped = out.length - out.length % GROUP;
        for (int from = 0, to; from < grouped; from = to) {
            to = from + Math.min(BLOCK, grouped - from);
            entries(rowIndex, colIndex, from, to, out);
            if (limits != null) {
                limit(limits, from, to, out);
            } else {
                for (int i = from; i < to; i++) {
                    out[i] = fromEntry(rowIndex[i], colIndex[i], out[i]);
                }
            }
        }
        for (int i = grouped; i < out.length; i++) {
            out[i] = at(rowIndex[i], colIndex[i]);
        }
    }

    /**
     * A saved model predicts the same bits on every machine, so each cell's terms are added in order, and each addition
     * waits for the last. Four cells side by side fill that wait, and their rows are fetched together. Vectors are no
     * faster in this order, and make garbage until they are compiled.
     */
    private void entries(int[] rowIndex, int[] colIndex, int from, int to, double[] out) {
        double[] u = left;
        double[] v = right;
        int inGroups = width - width % GROUP;
        for (int cell = from; cell < to; cell += GROUP) {
            int u0 = start(rows, rowIndex[cell]);
            int u1 = start(rows, rowIndex[cell + 1]);
            int u2 = start(rows, rowIndex[cell + 2]);
            int u3 = start(rows, rowIndex[cell + 3]);
            int v0 = start(cols, colIndex[cell]);
            int v1 = start(cols, colIndex[cell + 1]);
            int v2 = start(cols, colIndex[cell + 2]);
            int v3 = start(cols, colIndex[cell + 3]);
            double sum0 = 0;
            double sum1 = 0;
            double sum2 = 0;
            double sum3 = 0;
            for (int k = 0; k != inGroups; k += GROUP) {
                sum0 = addGroup(sum0, u, u0 + k, v, v0 + k);
                sum1 = addGroup(sum1, u, u1 + k, v, v1 + k);
                sum2 = addGroup(sum2, u, u2 + k, v, v2 + k);
                sum3 = addGroup(sum3, u, u3 + k, v, v3 + k);
            }
            for (int k = inGroups; k != width; k++) {
                sum0 += u[u0 + k] * v[v0 + k];
                sum1 += u[u1 + k] * v[v1 + k];
                sum2 += u[u2 + k] * v[v2 + k];
                sum3 += u[u3 + k] * v[v3 + k];
            }
            out[cell] = sum0;
            out[cell + 1] = sum1;
            out[cell + 2] = sum2;
            out[cell + 3] = sum3;
        }
    }

    private static double addGroup(double sum, double[] u, int i, double[] v, int j) {
        return sum + u[i] * v[j] + u[i + 1] * v[j + 1] + u[i + 2] * v[j + 2] + u[i + 3] * v[j + 3];
    }

    private int start(Side side, int index) {
        return side.orMean(side.axis().slotOf(index)) * width;
    }

    private static void limit(Column column, int from, int to, double[] out) {
        double low = column.low();
        double high = column.high();
        for (int i = from; i < to; i++) {
            out[i] = Math.max(low, Math.min(out[i], high));
        }
    }

    private double fromEntry(int row, int col, double entry) {
        Timeline timeline = model.timeline();
        return timeline != null && timeline.covers(row, col)
                ? timeline.value(row, col)
                : model.predict(rows.axis().slotOf(row), cols.axis().slotOf(col), entry);
    }
}
