package org.rankfit.bench.jmh;

import java.util.function.IntConsumer;
import org.rankfit.spi.CellKernels;

/**
 * The sweep's single-precision kernels, called for one row after another. The inputs are eighths, whose sums here are
 * exact, so the reference must be met as closely as by the other kernels. The time includes widening each result.
 */
final class SweepWork {

    private static final int WIDTH = 16;
    private static final int COLS = 2048;
    private static final int CELLS_A_ROW = 200;

    private final CellKernels kernels;
    private final int count;
    private final int[] cols;
    private final float[] table;
    private final float[] slopes;
    private final float[] weights;
    private final float[] result = new float[CELLS_A_ROW];

    private SweepWork(Case of) {
        Inputs inputs = new Inputs();
        kernels = of.kernels().cells();
        count = of.size();
        cols = inputs.indices(count, COLS);
        table = eighths(inputs, COLS * 2 * WIDTH);
        slopes = eighths(inputs, CELLS_A_ROW);
        weights = eighths(inputs, CELLS_A_ROW);
    }

    static Workload dots(Case of) {
        return new SweepWork(of).dots();
    }

    private Workload dots() {
        return byRow(
                        CELLS_A_ROW,
                        from -> kernels.dots(
                                new CellKernels.Table(table, 0, WIDTH),
                                1,
                                new int[] {0, cells(from)},
                                java.util.Arrays.copyOfRange(cols, from, from + cells(from)),
                                weights,
                                result))
                .summing(terms -> forEachEntry(
                        (row, k, c, entry) -> terms.add(row * CELLS_A_ROW + k, table[entry] * weights[c])));
    }

    static Workload combine(Case of) {
        return new SweepWork(of).combine();
    }

    private Workload combine() {
        return byRow(
                        WIDTH,
                        from -> kernels.combine(
                                new CellKernels.Table(table, 0, WIDTH),
                                1,
                                new int[] {0, cells(from)},
                                java.util.Arrays.copyOfRange(cols, from, from + cells(from)),
                                weights,
                                result))
                .summing(terms ->
                        forEachEntry((row, k, c, entry) -> terms.add(row * WIDTH + c, weights[k] * table[entry])));
    }

    static Workload moments(Case of) {
        return new SweepWork(of).moments();
    }

    private Workload moments() {
        return byRow(
                        3 * WIDTH,
                        from -> kernels.moments(
                                new CellKernels.Table(table, 0, WIDTH),
                                1,
                                new int[] {0, cells(from)},
                                java.util.Arrays.copyOfRange(cols, from, from + cells(from)),
                                slopes,
                                weights,
                                result))
                .summing(terms -> forEachEntry((row, k, c, entry) -> {
                    terms.add(3 * row * WIDTH + c, slopes[k] * table[entry]);
                    terms.add((3 * row + 1) * WIDTH + c, weights[k] * table[entry] * table[entry]);
                    terms.add((3 * row + 2) * WIDTH + c, weights[k] * table[entry + WIDTH]);
                }));
    }

    /** Calls the kernel with each row's first cell, and keeps so many of its results. */
    private Workload byRow(int results, IntConsumer kernel) {
        int rows = (count + CELLS_A_ROW - 1) / CELLS_A_ROW;
        double[] out = new double[rows * results];
        return new Workload(out, () -> {
            for (int row = 0; row < rows; row++) {
                kernel.accept(row * CELLS_A_ROW);
                for (int i = 0; i < results; i++) {
                    out[row * results + i] = result[i];
                }
            }
        });
    }

    private int cells(int from) {
        return Math.min(CELLS_A_ROW, count - from);
    }

    private interface Entry {
        void visit(int row, int cellOfRow, int component, int entry);
    }

    private void forEachEntry(Entry entry) {
        for (int cell = 0; cell < count; cell++) {
            for (int c = 0; c < WIDTH; c++) {
                entry.visit(cell / CELLS_A_ROW, cell % CELLS_A_ROW, c, 2 * WIDTH * cols[cell] + c);
            }
        }
    }

    private static float[] eighths(Inputs inputs, int length) {
        double[] signed = inputs.signed(length);
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) (Math.rint(8 * signed[i]) / 8);
        }
        return values;
    }
}
