package org.rankfit.internal.kernels;

import static org.rankfit.internal.kernels.VectorWidths.NARROW;

import jdk.incubator.vector.DoubleVector;

/**
 * Adds each cell's multiple of a source row to its target row. Rows are a whole number of vectors wide.
 *
 * <p>A short target row stays in registers while consecutive cells share it, or each would wait for the last one's
 * store.
 */
final class VectorCellProducts {

    private static final int LANES = NARROW.length();

    private VectorCellProducts() {}

    static void one(int[] targets, int[] sources, double[] values, int from, int to, double[] source, double[] target) {
        int i = targets[from] * LANES;
        DoubleVector sum0 = DoubleVector.fromArray(NARROW, target, i);
        for (int cell = from; cell < to; cell++) {
            int next = targets[cell] * LANES;
            if (next != i) {
                sum0.intoArray(target, i);
                i = next;
                sum0 = DoubleVector.fromArray(NARROW, target, i);
            }
            int j = sources[cell] * LANES;
            DoubleVector value = DoubleVector.broadcast(NARROW, values[cell]);
            sum0 = DoubleVector.fromArray(NARROW, source, j).fma(value, sum0);
        }
        sum0.intoArray(target, i);
    }

    static void two(int[] targets, int[] sources, double[] values, int from, int to, double[] source, double[] target) {
        int i = targets[from] * (2 * LANES);
        DoubleVector sum0 = DoubleVector.fromArray(NARROW, target, i);
        DoubleVector sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
        for (int cell = from; cell < to; cell++) {
            int next = targets[cell] * (2 * LANES);
            if (next != i) {
                sum0.intoArray(target, i);
                sum1.intoArray(target, i + LANES);
                i = next;
                sum0 = DoubleVector.fromArray(NARROW, target, i);
                sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
            }
            int j = sources[cell] * (2 * LANES);
            DoubleVector value = DoubleVector.broadcast(NARROW, values[cell]);
            sum0 = DoubleVector.fromArray(NARROW, source, j).fma(value, sum0);
            sum1 = DoubleVector.fromArray(NARROW, source, j + LANES).fma(value, sum1);
        }
        sum0.intoArray(target, i);
        sum1.intoArray(target, i + LANES);
    }

    static void three(
            int[] targets, int[] sources, double[] values, int from, int to, double[] source, double[] target) {
        int i = targets[from] * (3 * LANES);
        DoubleVector sum0 = DoubleVector.fromArray(NARROW, target, i);
        DoubleVector sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
        DoubleVector sum2 = DoubleVector.fromArray(NARROW, target, i + 2 * LANES);
        for (int cell = from; cell < to; cell++) {
            int next = targets[cell] * (3 * LANES);
            if (next != i) {
                sum0.intoArray(target, i);
                sum1.intoArray(target, i + LANES);
                sum2.intoArray(target, i + 2 * LANES);
                i = next;
                sum0 = DoubleVector.fromArray(NARROW, target, i);
                sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
                sum2 = DoubleVector.fromArray(NARROW, target, i + 2 * LANES);
            }
            int j = sources[cell] * (3 * LANES);
            DoubleVector value = DoubleVector.broadcast(NARROW, values[cell]);
            sum0 = DoubleVector.fromArray(NARROW, source, j).fma(value, sum0);
            sum1 = DoubleVector.fromArray(NARROW, source, j + LANES).fma(value, sum1);
            sum2 = DoubleVector.fromArray(NARROW, source, j + 2 * LANES).fma(value, sum2);
        }
        sum0.intoArray(target, i);
        sum1.intoArray(target, i + LANES);
        sum2.intoArray(target, i + 2 * LANES);
    }

    static void four(
            int[] targets, int[] sources, double[] values, int from, int to, double[] source, double[] target) {
        int i = targets[from] * (4 * LANES);
        DoubleVector sum0 = DoubleVector.fromArray(NARROW, target, i);
        DoubleVector sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
        DoubleVector sum2 = DoubleVector.fromArray(NARROW, target, i + 2 * LANES);
        DoubleVector sum3 = DoubleVector.fromArray(NARROW, target, i + 3 * LANES);
        for (int cell = from; cell < to; cell++) {
            int next = targets[cell] * (4 * LANES);
            if (next != i) {
                sum0.intoArray(target, i);
                sum1.intoArray(target, i + LANES);
                sum2.intoArray(target, i + 2 * LANES);
                sum3.intoArray(target, i + 3 * LANES);
                i = next;
                sum0 = DoubleVector.fromArray(NARROW, target, i);
                sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
                sum2 = DoubleVector.fromArray(NARROW, target, i + 2 * LANES);
                sum3 = DoubleVector.fromArray(NARROW, target, i + 3 * LANES);
            }
            int j = sources[cell] * (4 * LANES);
            DoubleVector value = DoubleVector.broadcast(NARROW, values[cell]);
            sum0 = DoubleVector.fromArray(NARROW, source, j).fma(value, sum0);
            sum1 = DoubleVector.fromArray(NARROW, source, j + LANES).fma(value, sum1);
            sum2 = DoubleVector.fromArray(NARROW, source, j + 2 * LANES).fma(value, sum2);
            sum3 = DoubleVector.fromArray(NARROW, source, j + 3 * LANES).fma(value, sum3);
        }
        sum0.intoArray(target, i);
        sum1.intoArray(target, i + LANES);
        sum2.intoArray(target, i + 2 * LANES);
        sum3.intoArray(target, i + 3 * LANES);
    }

    /** Five to eight vectors. */
    static void several(
            int[] targets,
            int[] sources,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            double[] target) {
        for (int cell = from; cell < to; cell++) {
            int i = targets[cell] * width;
            int j = sources[cell] * width;
            double value = values[cell];
            addVector(value, source, j, target, i);
            addVector(value, source, j + LANES, target, i + LANES);
            addVector(value, source, j + 2 * LANES, target, i + 2 * LANES);
            addVector(value, source, j + 3 * LANES, target, i + 3 * LANES);
            addVector(value, source, j + 4 * LANES, target, i + 4 * LANES);
            if (width > 5 * LANES) {
                addVector(value, source, j + 5 * LANES, target, i + 5 * LANES);
            }
            if (width > 6 * LANES) {
                addVector(value, source, j + 6 * LANES, target, i + 6 * LANES);
            }
            if (width > 7 * LANES) {
                addVector(value, source, j + 7 * LANES, target, i + 7 * LANES);
            }
        }
    }

    static void many(
            int[] targets,
            int[] sources,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            double[] target) {
        for (int cell = from; cell < to; cell++) {
            int i = targets[cell] * width;
            int j = sources[cell] * width;
            DoubleVector value = DoubleVector.broadcast(NARROW, values[cell]);
            for (int k = 0; k < width; k += LANES) {
                DoubleVector.fromArray(NARROW, source, j + k)
                        .fma(value, DoubleVector.fromArray(NARROW, target, i + k))
                        .intoArray(target, i + k);
            }
        }
    }

    private static void addVector(double value, double[] source, int j, double[] target, int i) {
        DoubleVector.fromArray(NARROW, source, j)
                .fma(DoubleVector.broadcast(NARROW, value), DoubleVector.fromArray(NARROW, target, i))
                .intoArray(target, i);
    }
}
