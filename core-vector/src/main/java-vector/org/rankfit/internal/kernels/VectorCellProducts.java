package org.rankfit.internal.kernels;

import static org.rankfit.internal.kernels.VectorWidths.NARROW;

import jdk.incubator.vector.DoubleVector;

/**
 * Adds each cell's multiple of a source row to its target row, over a panel of one to four vectors from {@code column}.
 *
 * <p>The target row stays in registers while consecutive cells share it, or each would wait for the last one's store.
 */
final class VectorCellProducts {

    private static final int LANES = NARROW.length();

    private VectorCellProducts() {}

    static void addOne(
            int[] targets,
            int[] sources,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            int column,
            double[] target) {
        int i = targets[from] * width + column;
        DoubleVector sum0 = DoubleVector.fromArray(NARROW, target, i);
        for (int cell = from; cell < to; cell++) {
            int next = targets[cell] * width + column;
            if (next != i) {
                sum0.intoArray(target, i);
                i = next;
                sum0 = DoubleVector.fromArray(NARROW, target, i);
            }
            int j = sources[cell] * width + column;
            DoubleVector value = DoubleVector.broadcast(NARROW, values[cell]);
            sum0 = DoubleVector.fromArray(NARROW, source, j).fma(value, sum0);
        }
        sum0.intoArray(target, i);
    }

    static void addTwo(
            int[] targets,
            int[] sources,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            int column,
            double[] target) {
        int i = targets[from] * width + column;
        DoubleVector sum0 = DoubleVector.fromArray(NARROW, target, i);
        DoubleVector sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
        for (int cell = from; cell < to; cell++) {
            int next = targets[cell] * width + column;
            if (next != i) {
                sum0.intoArray(target, i);
                sum1.intoArray(target, i + LANES);
                i = next;
                sum0 = DoubleVector.fromArray(NARROW, target, i);
                sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
            }
            int j = sources[cell] * width + column;
            DoubleVector value = DoubleVector.broadcast(NARROW, values[cell]);
            sum0 = DoubleVector.fromArray(NARROW, source, j).fma(value, sum0);
            sum1 = DoubleVector.fromArray(NARROW, source, j + LANES).fma(value, sum1);
        }
        sum0.intoArray(target, i);
        sum1.intoArray(target, i + LANES);
    }

    static void addThree(
            int[] targets,
            int[] sources,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            int column,
            double[] target) {
        int i = targets[from] * width + column;
        DoubleVector sum0 = DoubleVector.fromArray(NARROW, target, i);
        DoubleVector sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
        DoubleVector sum2 = DoubleVector.fromArray(NARROW, target, i + 2 * LANES);
        for (int cell = from; cell < to; cell++) {
            int next = targets[cell] * width + column;
            if (next != i) {
                sum0.intoArray(target, i);
                sum1.intoArray(target, i + LANES);
                sum2.intoArray(target, i + 2 * LANES);
                i = next;
                sum0 = DoubleVector.fromArray(NARROW, target, i);
                sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
                sum2 = DoubleVector.fromArray(NARROW, target, i + 2 * LANES);
            }
            int j = sources[cell] * width + column;
            DoubleVector value = DoubleVector.broadcast(NARROW, values[cell]);
            sum0 = DoubleVector.fromArray(NARROW, source, j).fma(value, sum0);
            sum1 = DoubleVector.fromArray(NARROW, source, j + LANES).fma(value, sum1);
            sum2 = DoubleVector.fromArray(NARROW, source, j + 2 * LANES).fma(value, sum2);
        }
        sum0.intoArray(target, i);
        sum1.intoArray(target, i + LANES);
        sum2.intoArray(target, i + 2 * LANES);
    }

    static void addFour(
            int[] targets,
            int[] sources,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            int column,
            double[] target) {
        int i = targets[from] * width + column;
        DoubleVector sum0 = DoubleVector.fromArray(NARROW, target, i);
        DoubleVector sum1 = DoubleVector.fromArray(NARROW, target, i + LANES);
        DoubleVector sum2 = DoubleVector.fromArray(NARROW, target, i + 2 * LANES);
        DoubleVector sum3 = DoubleVector.fromArray(NARROW, target, i + 3 * LANES);
        for (int cell = from; cell < to; cell++) {
            int next = targets[cell] * width + column;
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
            int j = sources[cell] * width + column;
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
}
