package org.rankfit.internal.estimate;

import java.util.BitSet;
import java.util.List;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Design;

/** A checked problem. The design works on the axes' slots, and the values are in the design's order. */
@SuppressWarnings("ArrayRecordComponent")
public record Data(Axis rows, Axis cols, Design design, double[] values, boolean semidefinite) {

    /** Takes cells whose indices are in range. A semidefinite matrix has one axis, which serves as both. */
    public static Data ofCells(
            int rows, int cols, int[] rowIndex, int[] colIndex, double[] values, boolean semidefinite) {
        Axis rowAxis = semidefinite ? occupiedBy(rows, rowIndex, colIndex) : occupiedBy(rows, rowIndex);
        Axis colAxis = semidefinite ? rowAxis : occupiedBy(cols, colIndex);
        Cells cells = new Cells(
                rowAxis.slots(),
                colAxis.slots(),
                values.length,
                cell -> rowAxis.slotOf(rowIndex[cell]),
                cell -> colAxis.slotOf(colIndex[cell]));
        return new Data(rowAxis, colAxis, cells, cells.inOwnOrder(values), semidefinite);
    }

    public static Data ofSensing(Design design, double[] values) {
        return new Data(Axis.full(design.rows()), Axis.full(design.cols()), design, values.clone(), false);
    }

    public Data withLabels(List<String> rowLabels, List<String> colLabels) {
        return new Data(rows.withLabels(rowLabels), cols.withLabels(colLabels), design, values, semidefinite);
    }

    /** Returns the same measurements of a positive semidefinite matrix, which must be square. */
    public Data asSemidefinite() {
        if (!(design instanceof Cells cells)) {
            return new Data(rows, cols, design, values, true);
        }
        int[] rowIndex = new int[values.length];
        int[] colIndex = new int[values.length];
        double[] userValues = new double[values.length];
        for (int position = 0; position < values.length; position++) {
            int cell = cells.userIndex(position);
            rowIndex[cell] = rows.indexOfSlot(cells.row(position));
            colIndex[cell] = cols.indexOfSlot(cells.col(position));
            userValues[cell] = values[position];
        }
        Data joined = ofCells(rows.size(), cols.size(), rowIndex, colIndex, userValues, true);
        return rows.hasLabels() ? joined.withLabels(rows.labels(), cols.labels()) : joined;
    }

    public Shape shape(int rank) {
        return new Shape(design.rows(), design.cols(), rank, semidefinite);
    }

    private static Axis occupiedBy(int size, int[]... indexLists) {
        BitSet seen = new BitSet();
        for (int[] indices : indexLists) {
            for (int index : indices) {
                seen.set(index);
            }
        }
        return new Axis(size, seen.stream().toArray(), null);
    }
}
