package org.rankfit.internal.algebra;

/**
 * One small symmetric matrix for each row of a factor, or one that all rows share. Each is stored as {@code width} ×
 * {@code width}, of which the first {@code rank} rows and columns count.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Blocks(double[] values, int count, int rank, int width) {

    /** Returns where a row's block starts in {@link #values}. */
    public int start(int row) {
        return count == 1 ? 0 : row * width * width;
    }

    /** Adds a number to a block's diagonal entry. */
    public void addToDiagonal(int row, int component, double amount) {
        values[start(row) + component * (width + 1)] += amount;
    }

    public double diagonal(int row, int component) {
        return values[start(row) + component * (width + 1)];
    }

    /** Replaces the lower triangle of a positive definite block L Lᵀ by that of L⁻¹. */
    public void invertRoot(int row) {
        factorise(start(row));
        invertTriangle(start(row));
    }

    /** Replaces a positive definite block, given by its lower triangle, by the whole of its inverse. */
    public void invert(int row) {
        int block = start(row);
        invertRoot(row);
        // A⁻¹ = L⁻ᵀ L⁻¹. Row i needs only rows i and below of L⁻¹, and its diagonal entry last.
        for (int i = 0; i < rank; i++) {
            for (int j = 0; j <= i; j++) {
                double sum = 0;
                for (int below = block + i * width; below < block + rank * width; below += width) {
                    sum += values[below + i] * values[below + j];
                }
                values[block + i * width + j] = sum;
                values[block + j * width + i] = sum;
            }
        }
    }

    /** Sets each row of {@code out} in a range to its whole block times the same row of {@code in}. */
    public void multiply(int fromRow, int toRow, Factor in, Factor out) {
        double[] source = in.values();
        for (int row = fromRow; row < toRow; row++) {
            int block = start(row);
            int from = in.start(row);
            for (int i = 0; i < rank; i++) {
                double sum = 0;
                for (int j = 0; j < rank; j++) {
                    sum += values[block + i * width + j] * source[from + j];
                }
                out.set(row, i, sum);
            }
        }
    }

    /** Cholesky's A = L Lᵀ in place, with the diagonal stored as its reciprocal. */
    private void factorise(int block) {
        for (int i = 0; i < rank; i++) {
            int rowI = block + i * width;
            for (int j = 0; j <= i; j++) {
                int rowJ = block + j * width;
                double entry = values[rowI + j];
                double sum = entry;
                for (int c = 0; c < j; c++) {
                    sum -= values[rowI + c] * values[rowJ + c];
                }
                // A pivot lost to rounding is taken at the size of that rounding.
                values[rowI + j] = j < i ? sum * values[rowJ + j] : 1 / Math.sqrt(Math.max(sum, Math.ulp(entry)));
            }
        }
    }

    private void invertTriangle(int block) {
        for (int i = 1; i < rank; i++) {
            int rowI = block + i * width;
            for (int j = 0; j < i; j++) {
                double sum = 0;
                for (int c = j; c < i; c++) {
                    sum += values[rowI + c] * values[block + c * width + j];
                }
                values[rowI + j] = -sum * values[rowI + i];
            }
        }
    }
}
