package org.rankfit.bench.jmh;

import java.util.Arrays;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.operator.Cells;
import org.rankfit.spi.CellKernels;

/** Completion: the kernels on one tile of cells, sorted by row, and the gradient over many tiles. */
final class CellWork {

    /** A descent cuts the columns into bands of this width. */
    private static final int TILE_SIDE = 512;

    private static final int RANK = 10;
    private static final int CELLS_A_ROW = 200;

    private final CellKernels kernels;
    private final int width;
    private final int count;
    private final int[] rows;
    private final int[] cols;
    private final double[] values;
    private final double[] left;
    private final double[] right;

    CellWork(Case of, int width) {
        Inputs inputs = new Inputs();
        kernels = of.kernels().cells();
        this.width = width;
        count = of.size();
        rows = Arrays.stream(inputs.indices(count, TILE_SIDE)).sorted().toArray();
        cols = inputs.indices(count, TILE_SIDE);
        values = inputs.between(count, 0, 1);
        left = inputs.signed(TILE_SIDE * width);
        right = inputs.signed(TILE_SIDE * width);
    }

    /** Each cell reads two indices, a value and its column's row. Its own row stays in registers along a run. */
    static Cost cost(int cells, int width, int flopsPerLane, int rowsPerLine) {
        double perCell = 2 * Integer.BYTES + Double.BYTES;
        double row = (double) Double.BYTES * width;
        return new Cost(
                cells,
                (double) cells * flopsPerLane * width,
                false,
                cells * (perCell + row),
                cells * perCell + TILE_SIDE * rowsPerLine * row);
    }

    Workload dots() {
        double[] out = new double[count];
        return new Workload(out, () -> kernels.sampledDots(rows, cols, 0, count, left, right, width, out))
                .summing(terms -> forEachEntry((cell, k) -> terms.add(cell, left(cell, k) * right(cell, k))));
    }

    Workload product() {
        double[] out = new double[left.length];
        return new Workload(out, () -> kernels.sparseTimesDense(rows, cols, values, 0, count, right, width, out))
                .summing(terms ->
                        forEachEntry((cell, k) -> terms.add(rows[cell] * width + k, values[cell] * right(cell, k))));
    }

    /**
     * The columns' gradient is the output that is checked, since it rests on the residuals and is the scattered one.
     */
    Workload fused() {
        double[] residuals = new double[count];
        double[] byRow = new double[left.length];
        double[] out = new double[right.length];
        return new Workload(
                        out,
                        () -> kernels.sampledGradient(
                                rows, cols, values, 0, count, left, right, width, residuals, byRow, out))
                .summing(terms -> forEachEntry((cell, k) -> {
                    terms.add(cols[cell] * width + k, -values[cell] * left(cell, k));
                    for (int l = 0; l < width; l++) {
                        terms.add(cols[cell] * width + k, left(cell, l) * right(cell, l) * left(cell, k));
                    }
                }));
    }

    Workload blocks() {
        double[] out = new double[left.length * width];
        return new Workload(out, () -> kernels.rowBlocks(rows, cols, values, 0, count, right, width, out))
                .summing(terms -> forEachEntry((cell, k) -> {
                    for (int l = 0; l <= k; l++) {
                        terms.add((rows[cell] * width + k) * width + l, values[cell] * right(cell, k) * right(cell, l));
                    }
                }));
    }

    static Workload gradient(Case of) {
        int count = of.size();
        int side = Math.max(RANK, count / CELLS_A_ROW);
        Inputs inputs = new Inputs();
        int[] rows = inputs.indices(count, side);
        int[] cols = inputs.indices(count, side);
        double[] values = inputs.signed(count);
        Cells cells = new Cells(side, side, count, i -> rows[i], i -> cols[i], i -> i);
        Machine machine = of.machine();
        Gradient gradient = new Gradient(machine, cells.open(machine), RANK, cells.inOwnOrder(values));
        return gradient.workload()
                .summing(terms -> {
                    for (int i = 0; i < count; i++) {
                        gradient.addCell(terms, rows[i], cols[i], gradient.entry(rows[i], cols[i]) - values[i]);
                    }
                })
                .releasing(machine.workers()::close);
    }

    private double left(int cell, int component) {
        return left[rows[cell] * width + component];
    }

    private double right(int cell, int component) {
        return right[cols[cell] * width + component];
    }

    private interface Entry {
        void visit(int cell, int component);
    }

    private void forEachEntry(Entry entry) {
        for (int cell = 0; cell < count; cell++) {
            for (int component = 0; component < width; component++) {
                entry.visit(cell, component);
            }
        }
    }
}
