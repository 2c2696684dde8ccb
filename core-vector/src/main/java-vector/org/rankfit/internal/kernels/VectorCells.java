package org.rankfit.internal.kernels;

import org.rankfit.spi.CellKernels;

/** The loops over cells on the Vector API. */
final class VectorCells implements CellKernels {

    @Override
    public void dots(Table table, int lines, int[] start, int[] index, float[] x, float[] out) {
        VectorSweep.dots(table, lines, start, index, x, out);
    }

    @Override
    public void combine(Table table, int lines, int[] start, int[] index, float[] weights, float[] out) {
        VectorSweep.combine(table, lines, start, index, weights, out);
    }

    @Override
    public void moments(
            Table table, int lines, int[] start, int[] index, float[] slopes, float[] weights, float[] out) {
        VectorSweep.moments(table, lines, start, index, slopes, weights, out);
    }

    @Override
    public void sampledDots(
            int[] rowIndex, int[] colIndex, int from, int to, double[] left, double[] right, int width, double[] out) {
        VectorSparse.sampledDots(rowIndex, colIndex, from, to, left, right, width, out);
    }

    @Override
    public void sparseTimesDense(
            int[] targetIndex,
            int[] sourceIndex,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            double[] target) {
        VectorSparse.sparseTimesDense(targetIndex, sourceIndex, values, from, to, source, width, target);
    }

    @Override
    public void sampledGradient(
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
        if (VectorSparse.fuses(width)) {
            VectorSparse.sampledGradient(
                    rowIndex, colIndex, targets, from, to, left, right, width, residuals, leftOut, rightOut);
        } else {
            CellKernels.super.sampledGradient(
                    rowIndex, colIndex, targets, from, to, left, right, width, residuals, leftOut, rightOut);
        }
    }

    @Override
    public void rowBlocks(
            int[] targetIndex,
            int[] sourceIndex,
            double[] weights,
            int from,
            int to,
            double[] source,
            int width,
            double[] blocks) {
        VectorSparse.rowBlocks(targetIndex, sourceIndex, weights, from, to, source, width, blocks);
    }
}
