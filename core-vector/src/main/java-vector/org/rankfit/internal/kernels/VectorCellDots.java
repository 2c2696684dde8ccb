package org.rankfit.internal.kernels;

import static org.rankfit.internal.kernels.VectorWidths.NARROW;
import static org.rankfit.internal.kernels.VectorWidths.sumNarrow;

import jdk.incubator.vector.DoubleVector;

/** Adds to each cell the dot product of its two factor rows, over a panel of one to four vectors from {@code column}. */
final class VectorCellDots {

    private static final int LANES = NARROW.length();

    private VectorCellDots() {}

    static void addOne(
            int[] rows,
            int[] cols,
            int from,
            int to,
            double[] left,
            double[] right,
            int width,
            int column,
            double[] out) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * width + column;
            int j = cols[cell] * width + column;
            DoubleVector sum = DoubleVector.fromArray(NARROW, left, i).mul(DoubleVector.fromArray(NARROW, right, j));
            out[cell] += sumNarrow(sum);
        }
    }

    static void addTwo(
            int[] rows,
            int[] cols,
            int from,
            int to,
            double[] left,
            double[] right,
            int width,
            int column,
            double[] out) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * width + column;
            int j = cols[cell] * width + column;
            DoubleVector sum = DoubleVector.fromArray(NARROW, left, i).mul(DoubleVector.fromArray(NARROW, right, j));
            sum = DoubleVector.fromArray(NARROW, left, i + LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + LANES), sum);
            out[cell] += sumNarrow(sum);
        }
    }

    static void addThree(
            int[] rows,
            int[] cols,
            int from,
            int to,
            double[] left,
            double[] right,
            int width,
            int column,
            double[] out) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * width + column;
            int j = cols[cell] * width + column;
            DoubleVector sum = DoubleVector.fromArray(NARROW, left, i).mul(DoubleVector.fromArray(NARROW, right, j));
            sum = DoubleVector.fromArray(NARROW, left, i + LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + LANES), sum);
            sum = DoubleVector.fromArray(NARROW, left, i + 2 * LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + 2 * LANES), sum);
            out[cell] += sumNarrow(sum);
        }
    }

    static void addFour(
            int[] rows,
            int[] cols,
            int from,
            int to,
            double[] left,
            double[] right,
            int width,
            int column,
            double[] out) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * width + column;
            int j = cols[cell] * width + column;
            DoubleVector sum = DoubleVector.fromArray(NARROW, left, i).mul(DoubleVector.fromArray(NARROW, right, j));
            sum = DoubleVector.fromArray(NARROW, left, i + LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + LANES), sum);
            sum = DoubleVector.fromArray(NARROW, left, i + 2 * LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + 2 * LANES), sum);
            sum = DoubleVector.fromArray(NARROW, left, i + 3 * LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + 3 * LANES), sum);
            out[cell] += sumNarrow(sum);
        }
    }
}
