package org.rankfit.bench.jmh;

import java.util.Arrays;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.operator.Cells;
import org.rankfit.spi.Kernels;

/** Completion: the kernels on one tile of cells, sorted by row, and the gradient over many tiles. */
final class CellWork {

    static final int WIDTH = 12;

    private static final int TILE_SIDE = 2048;
    private static final int RANK = 10;
    private static final int CELLS_A_ROW = 200;

    private final Kernels kernels;
    private final int count;
    private final int[] rows;
    private final int[] cols;
    private final double[] values;
    private final double[] left;
    private final double[] right;

    private CellWork(Case of) {
        Inputs inputs = new Inputs();
        kernels = of.kernels();
        count = of.size();
        rows = Arrays.stream(inputs.indices(count, TILE_SIDE)).sorted().toArray();
        cols = inputs.indices(count, TILE_SIDE);
        values = inputs.between(count, 0, 1);
        left = inputs.signed(TILE_SIDE * WIDTH);
        right = inputs.signed(TILE_SIDE * WIDTH);
    }

    static Workload dots(Case of) {
        return new CellWork(of).dots();
    }

    private Workload dots() {
        double[] out = new double[count];
        return new Workload(out, () -> kernels.cells().sampledDots(rows, cols, 0, count, left, right, WIDTH, out))
                .summing(terms -> forEachEntry((cell, k) -> terms.add(cell, left(cell, k) * right(cell, k))));
    }

    static Workload product(Case of) {
        return new CellWork(of).product();
    }

    private Workload product() {
        double[] out = new double[left.length];
        return new Workload(
                        out, () -> kernels.cells().sparseTimesDense(rows, cols, values, 0, count, right, WIDTH, out))
                .summing(terms ->
                        forEachEntry((cell, k) -> terms.add(rows[cell] * WIDTH + k, values[cell] * right(cell, k))));
    }

    static Workload fused(Case of) {
        return new CellWork(of).fused();
    }

    /**
     * The columns' gradient is the output that is checked, since it rests on the residuals and is the scattered one.
     */
    private Workload fused() {
        double[] residuals = new double[count];
        double[] byRow = new double[left.length];
        double[] out = new double[right.length];
        return new Workload(
                        out,
                        () -> kernels.cells()
                                .sampledGradient(
                                        rows, cols, values, 0, count, left, right, WIDTH, residuals, byRow, out))
                .summing(terms -> forEachEntry((cell, k) -> {
                    terms.add(cols[cell] * WIDTH + k, -values[cell] * left(cell, k));
                    for (int l = 0; l < WIDTH; l++) {
                        terms.add(cols[cell] * WIDTH + k, left(cell, l) * right(cell, l) * left(cell, k));
                    }
                }));
    }

    static Workload blocks(Case of) {
        return new CellWork(of).blocks();
    }

    private Workload blocks() {
        double[] out = new double[left.length * WIDTH];
        return new Workload(out, () -> kernels.cells().rowBlocks(rows, cols, values, 0, count, right, WIDTH, out))
                .summing(terms -> forEachEntry((cell, k) -> {
                    for (int l = 0; l <= k; l++) {
                        terms.add((rows[cell] * WIDTH + k) * WIDTH + l, values[cell] * right(cell, k) * right(cell, l));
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
        return left[rows[cell] * WIDTH + component];
    }

    private double right(int cell, int component) {
        return right[cols[cell] * WIDTH + component];
    }

    private interface Entry {
        void visit(int cell, int component);
    }

    private void forEachEntry(Entry entry) {
        for (int cell = 0; cell < count; cell++) {
            for (int component = 0; component < WIDTH; component++) {
                entry.visit(cell, component);
            }
        }
    }
}
