package org.rankfit.internal.kernels;

import static org.rankfit.internal.kernels.VectorWidths.NARROW;

import jdk.incubator.vector.DoubleVector;

/** Adds weight·s sᵀ to the lower triangle of a block, in tiles of four rows by one vector. */
final class VectorCellBlocks {

    /** Rows in a tile. The width must be a multiple of it. */
    static final int STRIP = 4;

    private static final int LANES = NARROW.length();

    private VectorCellBlocks() {}

    static void add(
            int[] targets,
            int[] sources,
            double[] weights,
            int from,
            int to,
            double[] source,
            int width,
            double[] blocks) {
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && targets[end] == targets[start]) {
                end++;
            }
            int block = targets[start] * width * width;
            if (end - start == 1) {
                addCell(weights[start], source, sources[start] * width, width, blocks, block);
            } else {
                addRun(sources, weights, start, end, source, width, blocks, block);
            }
        }
    }

    /** Adds one cell, whose s starts at {@code source[j]}. */
    private static void addCell(double weight, double[] source, int j, int width, double[] blocks, int block) {
        for (int row = 0, column = 0; row < width; ) {
            int i = block + row * width + column;
            DoubleVector weighted =
                    DoubleVector.fromArray(NARROW, source, j + column).mul(DoubleVector.broadcast(NARROW, weight));
            weighted.fma(DoubleVector.broadcast(NARROW, source[j + row]), DoubleVector.fromArray(NARROW, blocks, i))
                    .intoArray(blocks, i);
            weighted.fma(
                            DoubleVector.broadcast(NARROW, source[j + row + 1]),
                            DoubleVector.fromArray(NARROW, blocks, i + width))
                    .intoArray(blocks, i + width);
            weighted.fma(
                            DoubleVector.broadcast(NARROW, source[j + row + 2]),
                            DoubleVector.fromArray(NARROW, blocks, i + 2 * width))
                    .intoArray(blocks, i + 2 * width);
            weighted.fma(
                            DoubleVector.broadcast(NARROW, source[j + row + 3]),
                            DoubleVector.fromArray(NARROW, blocks, i + 3 * width))
                    .intoArray(blocks, i + 3 * width);

            // One flat loop over the tiles, as nested loops this short cost more than the arithmetic.
            column += LANES;
            if (column == row + STRIP) {
                row += STRIP;
                column = 0;
            }
        }
    }

    /** Adds a range of cells that share the block, so that each tile is loaded and stored once. */
    private static void addRun(
            int[] sources, double[] weights, int from, int to, double[] source, int width, double[] blocks, int block) {
        for (int row = 0; row < width; row += STRIP) {
            for (int column = 0; column < row + STRIP; column += LANES) {
                addTile(sources, weights, from, to, source, width, row, column, blocks, block + row * width + column);
            }
        }
    }

    private static void addTile(
            int[] sources,
            double[] weights,
            int from,
            int to,
            double[] source,
            int width,
            int row,
            int column,
            double[] blocks,
            int i) {
        DoubleVector sum0 = DoubleVector.fromArray(NARROW, blocks, i);
        DoubleVector sum1 = DoubleVector.fromArray(NARROW, blocks, i + width);
        DoubleVector sum2 = DoubleVector.fromArray(NARROW, blocks, i + 2 * width);
        DoubleVector sum3 = DoubleVector.fromArray(NARROW, blocks, i + 3 * width);
        for (int cell = from; cell < to; cell++) {
            int j = sources[cell] * width;
            DoubleVector weighted = DoubleVector.fromArray(NARROW, source, j + column)
                    .mul(DoubleVector.broadcast(NARROW, weights[cell]));
            sum0 = weighted.fma(DoubleVector.broadcast(NARROW, source[j + row]), sum0);
            sum1 = weighted.fma(DoubleVector.broadcast(NARROW, source[j + row + 1]), sum1);
            sum2 = weighted.fma(DoubleVector.broadcast(NARROW, source[j + row + 2]), sum2);
            sum3 = weighted.fma(DoubleVector.broadcast(NARROW, source[j + row + 3]), sum3);
        }
        sum0.intoArray(blocks, i);
        sum1.intoArray(blocks, i + width);
        sum2.intoArray(blocks, i + 2 * width);
        sum3.intoArray(blocks, i + 3 * width);
    }
}
