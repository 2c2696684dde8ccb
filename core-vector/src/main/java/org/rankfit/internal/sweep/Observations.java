package org.rankfit.internal.sweep;

import java.io.Serializable;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.operator.Cells;

/**
 * A table's cells on the model's scale, by row and by column, in twelve bytes each. A cell's position is its place in
 * the order by row, in which a row's columns rise. So a walk along the columns meets each row's cells in turn, and one
 * {@linkplain #cursors cursor} for each row finds their positions.
 */
public final class Observations implements Serializable {
    final Shard byRow;
    final Shard byCol;
    final float[] values;
    private final float @Nullable [] weights;
    private final Cells cells;

    /** Takes each measurement's value on the model's scale, and any weights, by its place among the cells. */
    public Observations(Cells cells, IntToDoubleFunction value, @Nullable IntToDoubleFunction weight) {
        this.cells = cells;
        byRow = Shard.of(cells.rowCounts());
        byCol = Shard.of(cells.colCounts());
        values = new float[cells.measurements()];
        sort(value, values);
        weights = weight == null ? null : new float[values.length];
        if (weights != null && weight != null) {
            sort(weight, weights);
        }
    }

    public int size() {
        return values.length;
    }

    /** Returns the position of each measurement. */
    public int[] positions() {
        return positions(new int[size()], new int[size()]);
    }

    /** As {@link #positions()}, in arrays that may be the shards' own if those are no longer needed. */
    int[] positions(int[] alongCols, int[] out) {
        positionsAlongCols(alongCols);
        int[] next = byCol.start().clone();
        for (int cell = 0; cell < out.length; cell++) {
            out[cell] = alongCols[next[cells.col(cell)]++];
        }
        return out;
    }

    /** Writes the position of each cell of {@link #byCol}, and returns the array. */
    int[] positionsAlongCols(int[] out) {
        int[] cursors = byRow.start().clone();
        for (int place = 0; place < out.length; place++) {
            out[place] = cursors[byCol.other()[place]]++;
        }
        return out;
    }

    /** Returns, for each of some rising columns, the position of each row's first cell in it or beyond it. */
    int[][] cursors(int[] cols) {
        int[][] cursors = new int[cols.length][byRow.lines()];
        for (int row = 0; row < byRow.lines(); row++) {
            for (int i = 0, position = byRow.start()[row]; i < cols.length; i++) {
                while (position < byRow.start()[row + 1] && byRow.other()[position] < cols[i]) {
                    position++;
                }
                cursors[i][row] = position;
            }
        }
        return cursors;
    }

    /** Gives a batch, which shares its columns with a block of rows, the rest of what was measured. */
    void describe(Block rows, Batch batch) {
        batch.first = rows.position[0];
        batch.size = rows.size();
        rows.fetch(values, batch.value);
        if (weights != null) {
            rows.fetch(weights, batch.weight);
        }
    }

    /** Two counting sorts, by column and then by row, which also fill the shards. */
    private void sort(IntToDoubleFunction number, float[] byPosition) {
        float[] alongCols = new float[byPosition.length];
        int[] next = byCol.start().clone();
        for (int cell = 0; cell < alongCols.length; cell++) {
            int place = next[cells.col(cell)]++;
            byCol.other()[place] = cells.row(cell);
            alongCols[place] = (float) number.applyAsDouble(cell);
        }
        int[] cursors = byRow.start().clone();
        for (int col = 0; col < byCol.lines(); col++) {
            sortIntoRows(col, cursors, alongCols, byPosition);
        }
    }

    private void sortIntoRows(int col, int[] cursors, float[] alongCols, float[] byPosition) {
        for (int place = byCol.start()[col]; place < byCol.start()[col + 1]; place++) {
            int position = cursors[byCol.other()[place]]++;
            byRow.other()[position] = col;
            byPosition[position] = alongCols[place];
        }
    }
}
