package org.rankfit.internal.kernels;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.rankfit.internal.kernels.VectorWidths.NARROW;
import static org.rankfit.internal.kernels.VectorWidths.sumNarrow;

import jdk.incubator.vector.DoubleVector;

/**
 * Takes each cell's residual r = u·v − target, and adds r·v and r·u to its two rows of the gradient while u and v are
 * still in registers. Each width is written out, since a vector that is passed to a helper may be boxed.
 */
final class VectorCellGradients {

    /** The widest row, in vectors, whose u and v fit in the registers together. */
    static final int WIDEST = 4;

    private static final int LANES = NARROW.length();

    private VectorCellGradients() {}

    static void one(
            int[] rows,
            int[] cols,
            double[] targets,
            int from,
            int to,
            double[] left,
            double[] right,
            double[] residuals,
            double[] leftOut,
            double[] rightOut) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * LANES;
            int j = cols[cell] * LANES;
            DoubleVector u0 = fromArray(NARROW, left, i);
            DoubleVector v0 = fromArray(NARROW, right, j);
            double residual = sumNarrow(u0.mul(v0)) - targets[cell];
            residuals[cell] = residual;
            DoubleVector r = DoubleVector.broadcast(NARROW, residual);
            v0.fma(r, fromArray(NARROW, leftOut, i)).intoArray(leftOut, i);
            u0.fma(r, fromArray(NARROW, rightOut, j)).intoArray(rightOut, j);
        }
    }

    static void two(
            int[] rows,
            int[] cols,
            double[] targets,
            int from,
            int to,
            double[] left,
            double[] right,
            double[] residuals,
            double[] leftOut,
            double[] rightOut) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * (2 * LANES);
            int j = cols[cell] * (2 * LANES);
            DoubleVector u0 = fromArray(NARROW, left, i);
            DoubleVector u1 = fromArray(NARROW, left, i + LANES);
            DoubleVector v0 = fromArray(NARROW, right, j);
            DoubleVector v1 = fromArray(NARROW, right, j + LANES);
            double residual = sumNarrow(u1.fma(v1, u0.mul(v0))) - targets[cell];
            residuals[cell] = residual;
            DoubleVector r = DoubleVector.broadcast(NARROW, residual);
            v0.fma(r, fromArray(NARROW, leftOut, i)).intoArray(leftOut, i);
            v1.fma(r, fromArray(NARROW, leftOut, i + LANES)).intoArray(leftOut, i + LANES);
            u0.fma(r, fromArray(NARROW, rightOut, j)).intoArray(rightOut, j);
            u1.fma(r, fromArray(NARROW, rightOut, j + LANES)).intoArray(rightOut, j + LANES);
        }
    }

    static void three(
            int[] rows,
            int[] cols,
            double[] targets,
            int from,
            int to,
            double[] left,
            double[] right,
            double[] residuals,
            double[] leftOut,
            double[] rightOut) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * (3 * LANES);
            int j = cols[cell] * (3 * LANES);
            DoubleVector u0 = fromArray(NARROW, left, i);
            DoubleVector u1 = fromArray(NARROW, left, i + LANES);
            DoubleVector u2 = fromArray(NARROW, left, i + 2 * LANES);
            DoubleVector v0 = fromArray(NARROW, right, j);
            DoubleVector v1 = fromArray(NARROW, right, j + LANES);
            DoubleVector v2 = fromArray(NARROW, right, j + 2 * LANES);
            double residual = sumNarrow(u2.fma(v2, u1.fma(v1, u0.mul(v0)))) - targets[cell];
            residuals[cell] = residual;
            DoubleVector r = DoubleVector.broadcast(NARROW, residual);
            v0.fma(r, fromArray(NARROW, leftOut, i)).intoArray(leftOut, i);
            v1.fma(r, fromArray(NARROW, leftOut, i + LANES)).intoArray(leftOut, i + LANES);
            v2.fma(r, fromArray(NARROW, leftOut, i + 2 * LANES)).intoArray(leftOut, i + 2 * LANES);
            u0.fma(r, fromArray(NARROW, rightOut, j)).intoArray(rightOut, j);
            u1.fma(r, fromArray(NARROW, rightOut, j + LANES)).intoArray(rightOut, j + LANES);
            u2.fma(r, fromArray(NARROW, rightOut, j + 2 * LANES)).intoArray(rightOut, j + 2 * LANES);
        }
    }

    static void four(
            int[] rows,
            int[] cols,
            double[] targets,
            int from,
            int to,
            double[] left,
            double[] right,
            double[] residuals,
            double[] leftOut,
            double[] rightOut) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * (4 * LANES);
            int j = cols[cell] * (4 * LANES);
            DoubleVector u0 = fromArray(NARROW, left, i);
            DoubleVector u1 = fromArray(NARROW, left, i + LANES);
            DoubleVector u2 = fromArray(NARROW, left, i + 2 * LANES);
            DoubleVector u3 = fromArray(NARROW, left, i + 3 * LANES);
            DoubleVector v0 = fromArray(NARROW, right, j);
            DoubleVector v1 = fromArray(NARROW, right, j + LANES);
            DoubleVector v2 = fromArray(NARROW, right, j + 2 * LANES);
            DoubleVector v3 = fromArray(NARROW, right, j + 3 * LANES);
            double residual = sumNarrow(u3.fma(v3, u2.fma(v2, u1.fma(v1, u0.mul(v0))))) - targets[cell];
            residuals[cell] = residual;
            DoubleVector r = DoubleVector.broadcast(NARROW, residual);
            v0.fma(r, fromArray(NARROW, leftOut, i)).intoArray(leftOut, i);
            v1.fma(r, fromArray(NARROW, leftOut, i + LANES)).intoArray(leftOut, i + LANES);
            v2.fma(r, fromArray(NARROW, leftOut, i + 2 * LANES)).intoArray(leftOut, i + 2 * LANES);
            v3.fma(r, fromArray(NARROW, leftOut, i + 3 * LANES)).intoArray(leftOut, i + 3 * LANES);
            u0.fma(r, fromArray(NARROW, rightOut, j)).intoArray(rightOut, j);
            u1.fma(r, fromArray(NARROW, rightOut, j + LANES)).intoArray(rightOut, j + LANES);
            u2.fma(r, fromArray(NARROW, rightOut, j + 2 * LANES)).intoArray(rightOut, j + 2 * LANES);
            u3.fma(r, fromArray(NARROW, rightOut, j + 3 * LANES)).intoArray(rightOut, j + 3 * LANES);
        }
    }
}
