package org.rankfit.bench.jmh;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.CellKernels.Table;

/**
 * The sweep's kernels, called as a pass calls them: on one block of lines after another, each with its own indices and
 * all with the same scratch arrays. The size is the table's entries, and a call reads all of them in a random order. The
 * last block's result is checked.
 */
final class SweepWork {

    private static final int CELLS_A_LINE = 200;
    private static final int LINES = 5;
    private static final int BLOCK = LINES * CELLS_A_LINE;

    /** Enough that a call's start costs nothing, and so few that their indices fit in a cache beside a small table. */
    private static final int FEWEST_CELLS = 40 * BLOCK;

    private final CellKernels kernels;
    private final int width;
    private final int[] start =
            IntStream.rangeClosed(0, LINES).map(line -> line * CELLS_A_LINE).toArray();
    private final int[][] blocks;
    private final float[] slopes;
    private final float[] weights;
    private final float[] result = new float[BLOCK];
    private Table table;

    SweepWork(Case of, int width) {
        Inputs inputs = new Inputs();
        kernels = of.kernels().cells();
        this.width = width;
        blocks = inBlocks(inputs.rounds(cells(of.size()), of.size()));
        table = new Table(inputs.eighths(2 * width * of.size() + CellKernels.ALIGNMENT), 0, width);
        slopes = inputs.eighths(BLOCK);
        weights = inputs.eighths(BLOCK);
    }

    /** Each cell reads its index, and its entry's means (one half) or its means and variances (two). */
    static Cost cost(int entries, int width, int flopsPerLane, int halves) {
        double cells = cells(entries);
        double half = (double) Float.BYTES * width;
        return new Cost(
                cells,
                cells * flopsPerLane * width,
                true,
                cells * (Integer.BYTES + halves * half),
                cells * Integer.BYTES + 2 * half * entries);
    }

    static Cost gatherCost(int cells) {
        double bytes = cells * (Integer.BYTES + 2.0 * Float.BYTES);
        return new Cost(cells, 0, true, bytes, bytes);
    }

    Workload dots() {
        return onBlocks(index -> kernels.dots(table, LINES, start, index, weights, result))
                .summing(terms ->
                        forEachLane((line, k, c, mean, variance) -> terms.add(k, mean * weights[line * width + c])));
    }

    Workload combine() {
        return onBlocks(index -> kernels.combine(table, LINES, start, index, weights, result))
                .summing(terms ->
                        forEachLane((line, k, c, mean, variance) -> terms.add(line * width + c, weights[k] * mean)));
    }

    Workload moments() {
        return onBlocks(index -> kernels.moments(table, LINES, start, index, slopes, weights, result))
                .summing(terms -> forEachLane((line, k, c, mean, variance) -> {
                    terms.add(3 * line * width + c, slopes[k] * mean);
                    terms.add((3 * line + 1) * width + c, weights[k] * mean * mean);
                    terms.add((3 * line + 2) * width + c, weights[k] * variance);
                }));
    }

    /** The size is the cells, in whole blocks. Their pairs lie by row and are read by column, each row's in their order. */
    static Workload gather(Case of) {
        CellKernels kernels = of.kernels().cells();
        Inputs inputs = new Inputs();
        int rows = of.size() / CELLS_A_LINE;
        int[] row = inputs.rounds(of.size(), rows);
        int[][] blocks = inBlocks(IntStream.range(0, of.size())
                .map(k -> row[k] * CELLS_A_LINE + k / rows)
                .toArray());
        float[] pairs = inputs.eighths(2 * of.size());
        float[][] halves = new float[2][BLOCK];
        double[] out = new double[2 * BLOCK];
        return new Workload(out, () -> {
                    for (int[] index : blocks) {
                        kernels.gather(pairs, index, BLOCK, halves[0], halves[1]);
                    }
                })
                .collecting(() -> Arrays.setAll(out, i -> halves[i % 2][i / 2]))
                .summing(terms -> IntStream.range(0, out.length)
                        .forEach(i -> terms.add(i, pairs[2 * blocks[blocks.length - 1][i / 2] + i % 2])));
    }

    private Workload onBlocks(Consumer<int[]> kernel) {
        double[] out = new double[BLOCK];
        return new Workload(out, () -> {
                    align();
                    for (int[] index : blocks) {
                        kernel.accept(index);
                    }
                })
                .collecting(() -> Arrays.setAll(out, i -> result[i]));
    }

    /** As each pass does. It moves the entries at the first call, and again only if the collector has moved the array. */
    private void align() {
        float[] values = table.values();
        int offset = kernels.fastestOffset(values);
        if (offset != table.offset()) {
            System.arraycopy(values, table.offset(), values, offset, values.length - CellKernels.ALIGNMENT);
            table = new Table(values, offset, width);
        }
    }

    private static int cells(int entries) {
        return Math.max(entries / BLOCK * BLOCK, FEWEST_CELLS);
    }

    private static int[][] inBlocks(int[] indices) {
        return IntStream.range(0, indices.length / BLOCK)
                .mapToObj(block -> Arrays.copyOfRange(indices, block * BLOCK, (block + 1) * BLOCK))
                .toArray(int[][]::new);
    }

    private interface Lane {
        void visit(int line, int cell, int lane, double mean, double variance);
    }

    private void forEachLane(Lane lane) {
        for (int k = 0; k < BLOCK; k++) {
            int entry = table.at(blocks[blocks.length - 1][k]);
            for (int c = 0; c < width; c++) {
                lane.visit(k / CELLS_A_LINE, k, c, table.values()[entry + c], table.values()[entry + width + c]);
            }
        }
    }
}
