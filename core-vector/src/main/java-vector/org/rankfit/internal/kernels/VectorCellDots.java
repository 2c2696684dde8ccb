package org.rankfit.internal.kernels;

import static org.rankfit.internal.kernels.VectorWidths.NARROW;
import static org.rankfit.internal.kernels.VectorWidths.sumNarrow;

import jdk.incubator.vector.DoubleVector;

/** Sets each cell to the dot product of its two factor rows, which are a whole number of vectors wide. */
final class VectorCellDots {

    private static final int LANES = NARROW.length();

    private VectorCellDots() {}

    static void one(int[] rows, int[] cols, int from, int to, double[] left, double[] right, double[] out) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * LANES;
            int j = cols[cell] * LANES;
            DoubleVector sum = DoubleVector.fromArray(NARROW, left, i).mul(DoubleVector.fromArray(NARROW, right, j));
            out[cell] = sumNarrow(sum);
        }
    }

    static void two(int[] rows, int[] cols, int from, int to, double[] left, double[] right, double[] out) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * (2 * LANES);
            int j = cols[cell] * (2 * LANES);
            DoubleVector sum = DoubleVector.fromArray(NARROW, left, i).mul(DoubleVector.fromArray(NARROW, right, j));
            sum = DoubleVector.fromArray(NARROW, left, i + LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + LANES), sum);
            out[cell] = sumNarrow(sum);
        }
    }

    static void three(int[] rows, int[] cols, int from, int to, double[] left, double[] right, double[] out) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * (3 * LANES);
            int j = cols[cell] * (3 * LANES);
            DoubleVector sum = DoubleVector.fromArray(NARROW, left, i).mul(DoubleVector.fromArray(NARROW, right, j));
            sum = DoubleVector.fromArray(NARROW, left, i + LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + LANES), sum);
            sum = DoubleVector.fromArray(NARROW, left, i + 2 * LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + 2 * LANES), sum);
            out[cell] = sumNarrow(sum);
        }
    }

    static void four(int[] rows, int[] cols, int from, int to, double[] left, double[] right, double[] out) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * (4 * LANES);
            int j = cols[cell] * (4 * LANES);
            DoubleVector sum = DoubleVector.fromArray(NARROW, left, i).mul(DoubleVector.fromArray(NARROW, right, j));
            sum = DoubleVector.fromArray(NARROW, left, i + LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + LANES), sum);
            sum = DoubleVector.fromArray(NARROW, left, i + 2 * LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + 2 * LANES), sum);
            sum = DoubleVector.fromArray(NARROW, left, i + 3 * LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + 3 * LANES), sum);
            out[cell] = sumNarrow(sum);
        }
    }

    /** Five to eight vectors. */
    static void several(
            int[] rows, int[] cols, int from, int to, double[] left, double[] right, int width, double[] out) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * width;
            int j = cols[cell] * width;
            DoubleVector sum = DoubleVector.fromArray(NARROW, left, i).mul(DoubleVector.fromArray(NARROW, right, j));
            sum = DoubleVector.fromArray(NARROW, left, i + LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + LANES), sum);
            sum = DoubleVector.fromArray(NARROW, left, i + 2 * LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + 2 * LANES), sum);
            sum = DoubleVector.fromArray(NARROW, left, i + 3 * LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + 3 * LANES), sum);
            sum = DoubleVector.fromArray(NARROW, left, i + 4 * LANES)
                    .fma(DoubleVector.fromArray(NARROW, right, j + 4 * LANES), sum);
            if (width > 5 * LANES) {
                sum = DoubleVector.fromArray(NARROW, left, i + 5 * LANES)
                        .fma(DoubleVector.fromArray(NARROW, right, j + 5 * LANES), sum);
            }
            if (width > 6 * LANES) {
                sum = DoubleVector.fromArray(NARROW, left, i + 6 * LANES)
                        .fma(DoubleVector.fromArray(NARROW, right, j + 6 * LANES), sum);
            }
            if (width > 7 * LANES) {
                sum = DoubleVector.fromArray(NARROW, left, i + 7 * LANES)
                        .fma(DoubleVector.fromArray(NARROW, right, j + 7 * LANES), sum);
            }
            out[cell] = sumNarrow(sum);
        }
    }

    static void many(int[] rows, int[] cols, int from, int to, double[] left, double[] right, int width, double[] out) {
        for (int cell = from; cell < to; cell++) {
            int i = rows[cell] * width;
            int j = cols[cell] * width;
            DoubleVector sum = DoubleVector.zero(NARROW);
            for (int k = 0; k < width; k += LANES) {
                sum = DoubleVector.fromArray(NARROW, left, i + k)
                        .fma(DoubleVector.fromArray(NARROW, right, j + k), sum);
            }
            out[cell] = sumNarrow(sum);
        }
    }
}
