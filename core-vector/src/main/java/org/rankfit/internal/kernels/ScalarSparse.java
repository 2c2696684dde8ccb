package org.rankfit.internal.kernels;

/** The kernels over sampled cells in plain Java. */
final class ScalarSparse {

    private ScalarSparse() {}

    static void sampledDots(
            int[] rowIndex, int[] colIndex, int from, int to, double[] left, double[] right, int width, double[] out) {
        for (int cell = from; cell < to; cell++) {
            out[cell] = ScalarDense.dot(left, rowIndex[cell] * width, right, colIndex[cell] * width, width);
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
        for (int cell = from; cell < to; cell++) {
            ScalarDense.axpy(values[cell], source, sourceIndex[cell] * width, target, targetIndex[cell] * width, width);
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
        for (int cell = from; cell < to; cell++) {
            int row = sourceIndex[cell] * width;
            int block = targetIndex[cell] * width * width;
            for (int a = 0; a < width; a++) {
                ScalarDense.axpy(weights[cell] * source[row + a], source, row, blocks, block + a * width, a + 1);
            }
        }
    }
}
