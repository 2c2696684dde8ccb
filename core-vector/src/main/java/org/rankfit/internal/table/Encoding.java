package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.operator.Cells;

/**
 * A table's cells as a sweep sees them: {@linkplain Column#encode encoded}, with a cell for each level of a category.
 * Its columns are the {@linkplain Columns#first entries}.
 *
 * @param source the position in the table of each cell's measurement
 */
@SuppressWarnings("ArrayRecordComponent")
record Encoding(Cells cells, double[] values, IntUnaryOperator source, int[] slots) {

    static Encoding of(Cells table, double[] measured, Columns columns) {
        int[] slots = columns.slotsOfEntries();
        if (slots.length == table.cols()) {
            boolean asMeasured = columns.all(kind -> kind == Kind.NUMBER || kind == Kind.COUNT);
            double[] values = asMeasured ? measured : new double[measured.length];
            for (int cell = 0; !asMeasured && cell < values.length; cell++) {
                values[cell] = columns.get(table.col(cell)).encode(measured[cell], 0);
            }
            return new Encoding(table, values, cell -> cell, slots);
        }
        int[] counts = table.colCounts();
        int size = Heap.arrayLength(
                Arrays.stream(slots).mapToLong(slot -> counts[slot]).sum(), "the table's categories");
        int[] sources = new int[size];
        int[] entries = new int[size];
        for (int cell = 0, next = 0; cell < measured.length; cell++) {
            for (int entry = columns.first(table.col(cell)); entry < columns.first(table.col(cell) + 1); entry++) {
                sources[next] = cell;
                entries[next++] = entry;
            }
        }
        Cells cells = new Cells(
                table.rows(), slots.length, size, i -> table.row(sources[i]), i -> entries[i], i -> sources[i]);
        double[] values = new double[size];
        Arrays.setAll(values, cell -> {
            int slot = slots[cells.col(cell)];
            return columns.get(slot).encode(measured[cells.userIndex(cell)], cells.col(cell) - columns.first(slot));
        });
        return new Encoding(cells, values, cells::userIndex, slots);
    }

    /** Returns the cell that stands for each measurement: its only one, or that of its level. */
    IntUnaryOperator representatives(int measurements) {
        if (measurements == values.length) {
            return cell -> cell;
        }
        int[] chosen = new int[measurements];
        Arrays.fill(chosen, -1);
        for (int cell = 0; cell < values.length; cell++) {
            int measurement = source.applyAsInt(cell);
            chosen[measurement] = chosen[measurement] < 0 || values[cell] == 1 ? cell : chosen[measurement];
        }
        return measurement -> chosen[measurement];
    }
}
