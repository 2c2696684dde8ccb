package org.rankfit.internal.kernels;

import org.rankfit.spi.CellKernels;

/**
 * The kernels over sampled cells on the Vector API. Callers pad their widths to whole vectors; other widths take the
 * scalar code.
 *
 * <p>A loop over a short factor row costs more to set up than to run, so rows of up to eight vectors have straight-line
 * code. The common widths each have a method with a constant stride, whose compiled code other widths leave alone.
 */
final class VectorSparse {

    private static final int LANES = VectorWidths.NARROW.length();

    /**
     * Cells in one call of an inner loop. Cold vector code is slow, and many short calls get it compiled early. With 64
     * or more, HotSpot compiles the running loop first, and the method only after that.
     */
    private static final int BATCH = 48;

    private static final CellKernels PLAIN = new CellKernels() {};

    private VectorSparse() {}

    static void sampledDots(
            int[] rowIndex, int[] colIndex, int from, int to, double[] left, double[] right, int width, double[] out) {
        if (width % LANES != 0) {
            PLAIN.sampledDots(rowIndex, colIndex, from, to, left, right, width, out);
            return;
        }
        for (int start = from, end; start < to; start = end) {
            end = start + Math.min(BATCH, to - start);
            switch (width / LANES) {
                case 1 -> VectorCellDots.one(rowIndex, colIndex, start, end, left, right, out);
                case 2 -> VectorCellDots.two(rowIndex, colIndex, start, end, left, right, out);
                case 3 -> VectorCellDots.three(rowIndex, colIndex, start, end, left, right, out);
                case 4 -> VectorCellDots.four(rowIndex, colIndex, start, end, left, right, out);
                case 5, 6, 7, 8 -> VectorCellDots.several(rowIndex, colIndex, start, end, left, right, width, out);
                default -> VectorCellDots.many(rowIndex, colIndex, start, end, left, right, width, out);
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
        if (width % LANES != 0) {
            PLAIN.sparseTimesDense(targetIndex, sourceIndex, values, from, to, source, width, target);
            return;
        }
        for (int start = from, end; start < to; start = end) {
            end = start + Math.min(BATCH, to - start);
            switch (width / LANES) {
                case 1 -> VectorCellProducts.one(targetIndex, sourceIndex, values, start, end, source, target);
                case 2 -> VectorCellProducts.two(targetIndex, sourceIndex, values, start, end, source, target);
                case 3 -> VectorCellProducts.three(targetIndex, sourceIndex, values, start, end, source, target);
                case 4 -> VectorCellProducts.four(targetIndex, sourceIndex, values, start, end, source, target);
                case 5, 6, 7, 8 ->
                    VectorCellProducts.several(targetIndex, sourceIndex, values, start, end, source, width, target);
                default -> VectorCellProducts.many(targetIndex, sourceIndex, values, start, end, source, width, target);
            }
        }
    }

    /** Returns whether {@link #sampledGradient} serves a width. */
    static boolean fuses(int width) {
        return width % LANES == 0 && width / LANES <= VectorCellGradients.WIDEST;
    }

    static void sampledGradient(
            int[] rowIndex,
            int[] colIndex,
            double[] targets,
            int from,
            int to,
            double[] left,
            double[] right,
            int width,
            double[] residuals,
            double[] leftOut,
            double[] rightOut) {
        for (int start = from, end; start < to; start = end) {
            end = start + Math.min(BATCH, to - start);
            switch (width / LANES) {
                case 1 ->
                    VectorCellGradients.one(
                            rowIndex, colIndex, targets, start, end, left, right, residuals, leftOut, rightOut);
                case 2 ->
                    VectorCellGradients.two(
                            rowIndex, colIndex, targets, start, end, left, right, residuals, leftOut, rightOut);
                case 3 ->
                    VectorCellGradients.three(
                            rowIndex, colIndex, targets, start, end, left, right, residuals, leftOut, rightOut);
                default ->
                    VectorCellGradients.four(
                            rowIndex, colIndex, targets, start, end, left, right, residuals, leftOut, rightOut);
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
            PLAIN.rowBlocks(targetIndex, sourceIndex, weights, from, to, source, width, blocks);
            return;
        }
        for (int start = from, end; start < to; start = end) {
            end = start + Math.min(BATCH, to - start);
            if (LANES == 4 && width == 4) {
                VectorSmallBlocks.four(targetIndex, sourceIndex, weights, start, end, source, blocks);
            } else if (LANES == 4 && width == 8) {
                VectorSmallBlocks.eight(targetIndex, sourceIndex, weights, start, end, source, blocks);
            } else if (LANES == 4 && width == 12) {
                VectorSmallBlocks.twelve(targetIndex, sourceIndex, weights, start, end, source, blocks);
            } else {
                VectorCellBlocks.add(targetIndex, sourceIndex, weights, start, end, source, width, blocks);
            }
        }
    }
}
