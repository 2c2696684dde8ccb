package org.rankfit.internal.kernels;

import java.util.Arrays;

/**
 * The kernels over sampled cells on the Vector API.
 *
 * <p>A loop over a factor row is too short to pay for its own set-up, so rows are cut into panels of one to four
 * vectors, and each size has straight-line code in a method of its own. A new width then leaves the compiled code of
 * the others alone.
 */
final class VectorSparse {

    private static final int LANES = VectorWidths.NARROW.length();
    private static final int PANEL = 4 * LANES;

    /**
     * Cells in one call of a panel's method. Many short calls get it compiled early, and its rows are still in the L1
     * cache for the next panel.
     */
    private static final int BATCH = 64;

    private VectorSparse() {}

    static void sampledDots(
            int[] rowIndex, int[] colIndex, int from, int to, double[] left, double[] right, int width, double[] out) {
        int vectorWidth = width - width % LANES;
        for (int start = from, end; start < to; start = end) {
            end = start + Math.min(BATCH, to - start);
            Arrays.fill(out, start, end, 0);
            for (int column = 0; column < vectorWidth; column += PANEL) {
                switch ((vectorWidth - column) / LANES) {
                    case 1 -> VectorCellDots.addOne(rowIndex, colIndex, start, end, left, right, width, column, out);
                    case 2 -> VectorCellDots.addTwo(rowIndex, colIndex, start, end, left, right, width, column, out);
                    case 3 -> VectorCellDots.addThree(rowIndex, colIndex, start, end, left, right, width, column, out);
                    default -> VectorCellDots.addFour(rowIndex, colIndex, start, end, left, right, width, column, out);
                }
            }
            for (int column = vectorWidth; column < width; column++) {
                for (int cell = start; cell < end; cell++) {
                    out[cell] += left[rowIndex[cell] * width + column] * right[colIndex[cell] * width + column];
                }
            }
        }
    }

    static void sparseTimesDense(
            int[] targetIndex,
            int[] sourceIndex,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            double[] target) {
        int vectorWidth = width - width % LANES;
        for (int start = from, end; start < to; start = end) {
            end = start + Math.min(BATCH, to - start);
            for (int column = 0; column < vectorWidth; column += PANEL) {
                switch ((vectorWidth - column) / LANES) {
                    case 1 ->
                        VectorCellProducts.addOne(
                                targetIndex, sourceIndex, values, start, end, source, width, column, target);
                    case 2 ->
                        VectorCellProducts.addTwo(
                                targetIndex, sourceIndex, values, start, end, source, width, column, target);
                    case 3 ->
                        VectorCellProducts.addThree(
                                targetIndex, sourceIndex, values, start, end, source, width, column, target);
                    default ->
                        VectorCellProducts.addFour(
                                targetIndex, sourceIndex, values, start, end, source, width, column, target);
                }
            }
            for (int column = vectorWidth; column < width; column++) {
                for (int cell = start; cell < end; cell++) {
                    target[targetIndex[cell] * width + column] +=
                            values[cell] * source[sourceIndex[cell] * width + column];
                }
            }
        }
    }

    static void rowBlocks(
            int[] targetIndex,
            int[] sourceIndex,
            double[] weights,
            int from,
            int to,
            double[] source,
            int width,
            double[] blocks) {
        if (width % VectorCellBlocks.STRIP != 0) {
            ScalarSparse.rowBlocks(targetIndex, sourceIndex, weights, from, to, source, width, blocks);
            return;
        }
        for (int start = from, end; start < to; start = end) {
            int limit = start + Math.min(BATCH, to - start);
            end = start + 1;
            while (end < limit && targetIndex[end] == targetIndex[start]) {
                end++;
            }
            int block = targetIndex[start] * width * width;
            if (end - start == 1) {
                VectorCellBlocks.addCell(weights[start], source, sourceIndex[start] * width, width, blocks, block);
            } else {
                VectorCellBlocks.addRun(sourceIndex, weights, start, end, source, width, blocks, block);
            }
        }
    }
}
