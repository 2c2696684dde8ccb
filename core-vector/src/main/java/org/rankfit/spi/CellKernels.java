package org.rankfit.spi;

/**
 * The sweep's loops over the cells of one row or column, in single precision. The default methods are the reference in
 * plain Java, and a backend overrides those that it can speed up. The rules of {@link Kernels} hold here too.
 *
 * <p>A {@code table} has one entry for each row of a factor: {@code width} means, and then {@code width} variances. The
 * width is a multiple of {@link #LANES}. Cell k, for k below {@code count}, reads the entry {@code index[from + k]}.
 */
public interface CellKernels {
    /** Widths are padded with zeros to a multiple of this, so that no loop has a remainder. */
    int LANES = 8;

    /** Sets out[k] to the dot product of cell k's means and the first {@code width} entries of {@code x}. */
    default void dots(float[] table, int width, int[] index, int from, int count, float[] x, float[] out) {
        for (int k = 0; k < count; k++) {
            int entry = 2 * width * index[from + k];
            float even = 0;
            float odd = 0;
            for (int c = 0; c < width; c += 2) {
                even += table[entry + c] * x[c];
                odd += table[entry + c + 1] * x[c + 1];
            }
            out[k] = even + odd;
        }
    }

    /** Sets the first {@code width} entries of {@code out} to Σ weights[k]·means. It is the adjoint of {@link #dots}. */
    default void combine(float[] table, int width, int[] index, int from, int count, float[] weights, float[] out) {
        for (int c = 0; c < width; c++) {
            out[c] = 0;
        }
        for (int k = 0; k < count; k++) {
            int entry = 2 * width * index[from + k];
            float weight = weights[k];
            for (int c = 0; c < width; c++) {
                out[c] += weight * table[entry + c];
            }
        }
    }

    /**
     * Sets {@code out} to three sums of {@code width} entries each: Σ slopes[k]·means, Σ weights[k]·means², and
     * Σ weights[k]·variances.
     */
    default void moments(
            float[] table, int width, int[] index, int from, int count, float[] slopes, float[] weights, float[] out) {
        for (int c = 0; c < 3 * width; c++) {
            out[c] = 0;
        }
        for (int k = 0; k < count; k++) {
            int entry = 2 * width * index[from + k];
            float slope = slopes[k];
            float weight = weights[k];
            for (int c = 0; c < width; c++) {
                float mean = table[entry + c];
                out[c] += slope * mean;
                out[width + c] += weight * mean * mean;
                out[2 * width + c] += weight * table[entry + width + c];
            }
        }
    }
}
