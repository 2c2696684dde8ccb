package org.rankfit.spi;

/**
 * The loops over a matrix's measured cells. The default methods are the reference in plain Java, and a backend overrides
 * those that it can speed up. The rules of {@link Kernels} hold here too.
 *
 * <p>The sweep's loops are in single precision, and take a few rows or columns at a time, which are called lines. Line l
 * has the cells from {@code start[l]} up to {@code start[l + 1]}, and cell k reads entry {@code index[k]} of a
 * {@link Table}. The descent's loops are in double precision, and take a range of cells in any order.
 */
public interface CellKernels {
    /** The width of a table is padded with zeros to a multiple of this, so that no loop has a remainder. */
    int LANES = 8;

    /** The floats in a cache line. */
    int ALIGNMENT = 16;

    /** One entry for each row of a factor, from {@code offset} on: {@code width} means, and then as many variances. */
    final class Table {
        private final float[] values;
        private final int offset;
        private final int width;

        /** Wraps the array, without copying it. */
        public Table(float[] values, int offset, int width) {
            this.values = values;
            this.offset = offset;
            this.width = width;
        }

        /** Returns the array itself. */
        public float[] values() {
            return values;
        }

        /** Returns where the first entry begins. */
        public int offset() {
            return offset;
        }

        /** Returns the number of means in an entry. */
        public int width() {
            return width;
        }

        /** Returns where an entry begins. */
        public int at(int entry) {
            return offset + 2 * width * entry;
        }
    }

    /** Returns the offset, below {@link #ALIGNMENT}, from which a table in this array would be fastest to read for now. */
    default int fastestOffset(float[] values) {
        return 0;
    }

    /** Sets out[k] to the dot product of cell k's means and its line's {@code width} entries of {@code x}. */
    default void dots(Table table, int lines, int[] start, int[] index, float[] x, float[] out) {
        float[] values = table.values();
        int width = table.width();
        for (int line = 0; line < lines; line++) {
            for (int k = start[line]; k < start[line + 1]; k++) {
                int entry = table.at(index[k]);
                float sum = 0;
                for (int c = 0; c < width; c += LANES) {
                    sum += dotOfFour(values, entry + c, x, line * width + c)
                            + dotOfFour(values, entry + c + 4, x, line * width + c + 4);
                }
                out[k] = sum;
            }
        }
    }

    /** Sets each line's {@code width} entries of {@code out} to Σ weights[k]·means. It is the adjoint of {@link #dots}. */
    default void combine(Table table, int lines, int[] start, int[] index, float[] weights, float[] out) {
        for (int line = 0; line < lines; line++) {
            for (int c = 0; c < table.width(); c += 4) {
                sumFour(table, c, start[line], start[line + 1], index, weights, out, line * table.width() + c);
            }
        }
    }

    /**
     * Sets {@code out} to three sums of {@code width} entries for each line: Σ slopes[k]·means, Σ weights[k]·means², and
     * Σ weights[k]·variances.
     */
    default void moments(
            Table table, int lines, int[] start, int[] index, float[] slopes, float[] weights, float[] out) {
        int width = table.width();
        for (int line = 0; line < lines; line++) {
            for (int c = 0, at = 3 * line * width; c < width; c += 4, at += 4) {
                sumFour(table, c, start[line], start[line + 1], index, slopes, out, at);
                sumFourSquares(table, c, start[line], start[line + 1], index, weights, out, at + width);
                sumFour(table, width + c, start[line], start[line + 1], index, weights, out, at + 2 * width);
            }
        }
    }

    /** Sets first[k] and second[k] to the two numbers of pair {@code index[k]}, for k below {@code count}. */
    default void gather(float[] pairs, int[] index, int count, float[] first, float[] second) {
        for (int k = 0; k < count; k++) {
            first[k] = pairs[2 * index[k]];
            second[k] = pairs[2 * index[k] + 1];
        }
    }

    /**
     * Sets out[c] to the dot product of row {@code rowIndex[c]} of {@code left} and row {@code colIndex[c]} of
     * {@code right}, for a range of cells. Both matrices have {@code width} columns.
     */
    default void sampledDots(
            int[] rowIndex, int[] colIndex, int from, int to, double[] left, double[] right, int width, double[] out) {
        for (int cell = from; cell < to; cell++) {
            int row = rowIndex[cell] * width;
            int col = colIndex[cell] * width;
            double sum = 0;
            for (int c = 0; c < width; c++) {
                sum += left[row + c] * right[col + c];
            }
            out[cell] = sum;
        }
    }

    /**
     * Adds values[c] times row {@code sourceIndex[c]} of {@code source} to row {@code targetIndex[c]} of
     * {@code target}, for a range of cells. Both matrices have {@code width} columns.
     */
    default void sparseTimesDense(
            int[] targetIndex,
            int[] sourceIndex,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            double[] target) {
        for (int cell = from; cell < to; cell++) {
            addRow(values[cell], source, sourceIndex[cell] * width, target, targetIndex[cell] * width, width);
        }
    }

    /**
     * Sets residuals[c] to what {@link #sampledDots} gives less targets[c], for a range of cells, and adds the gradient
     * of half their sum of squares by {@code left} to {@code leftOut} and by {@code right} to {@code rightOut}. No
     * array is passed twice. A backend may override this to read each cell's rows only once.
     */
    default void sampledGradient(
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
        sampledDots(rowIndex, colIndex, from, to, left, right, width, residuals);
        addRow(-1, targets, from, residuals, from, to - from);
        sparseTimesDense(rowIndex, colIndex, residuals, from, to, right, width, leftOut);
        sparseTimesDense(colIndex, rowIndex, residuals, from, to, left, width, rightOut);
    }

    /**
     * Adds weights[c]·s sᵀ, where s is row {@code sourceIndex[c]} of {@code source}, to the {@code width} ×
     * {@code width} block number {@code targetIndex[c]} of {@code blocks}, for a range of cells. Only each block's
     * lower triangle, diagonal included, is meaningful afterwards.
     */
    default void rowBlocks(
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
                addRow(weights[cell] * source[row + a], source, row, blocks, block + a * width, a + 1);
            }
        }
    }

    private static float dotOfFour(float[] x, int i, float[] y, int j) {
        return (x[i] * y[j] + x[i + 1] * y[j + 1]) + (x[i + 2] * y[j + 2] + x[i + 3] * y[j + 3]);
    }

    /** A loop over so few lanes costs more to set up than to run, so four at a time are summed in registers. */
    private static void sumFour(
            Table table, int lane, int from, int to, int[] index, float[] weights, float[] out, int at) {
        float[] values = table.values();
        float sum0 = 0;
        float sum1 = 0;
        float sum2 = 0;
        float sum3 = 0;
        for (int k = from; k < to; k++) {
            int entry = table.at(index[k]) + lane;
            sum0 += weights[k] * values[entry];
            sum1 += weights[k] * values[entry + 1];
            sum2 += weights[k] * values[entry + 2];
            sum3 += weights[k] * values[entry + 3];
        }
        out[at] = sum0;
        out[at + 1] = sum1;
        out[at + 2] = sum2;
        out[at + 3] = sum3;
    }

    /** The same for their squares. */
    private static void sumFourSquares(
            Table table, int lane, int from, int to, int[] index, float[] weights, float[] out, int at) {
        float[] values = table.values();
        float sum0 = 0;
        float sum1 = 0;
        float sum2 = 0;
        float sum3 = 0;
        for (int k = from; k < to; k++) {
            int entry = table.at(index[k]) + lane;
            sum0 += weights[k] * values[entry] * values[entry];
            sum1 += weights[k] * values[entry + 1] * values[entry + 1];
            sum2 += weights[k] * values[entry + 2] * values[entry + 2];
            sum3 += weights[k] * values[entry + 3] * values[entry + 3];
        }
        out[at] = sum0;
        out[at + 1] = sum1;
        out[at + 2] = sum2;
        out[at + 3] = sum3;
    }

    private static void addRow(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        for (int i = 0; i < length; i++) {
            y[yOffset + i] += alpha * x[xOffset + i];
        }
    }
}
