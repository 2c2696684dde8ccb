package org.rankfit.internal.model;

import org.rankfit.internal.operator.Cells;

/** How many measured cells each row and each column had, by slot. Both are empty if that is not known. */
@SuppressWarnings("ArrayRecordComponent")
public record CellCounts(int[] rows, int[] cols) {
    public static final CellCounts UNKNOWN = new CellCounts(new int[0], new int[0]);

    public static CellCounts of(Data data) {
        return data.design() instanceof Cells cells ? new CellCounts(cells.rowCounts(), cells.colCounts()) : UNKNOWN;
    }
}
