package org.rankfit.internal.sweep;

import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.spi.CellKernels;

/**
 * Beliefs with one variance for each lane, in single precision. A cell costs k and not k², so a generous width is cheap.
 * The lanes are nearly independent because {@link Gauge} turns them so after each sweep.
 */
final class DiagonalBeliefs extends Beliefs {
    /** Sums over so many lines lose no digit that matters in single precision. */
    private static final int BLOCK = 256;

    private final CellKernels kernels;
    private final int padded;

    /** The means and then the variances of each line, as {@link CellKernels} reads them. */
    private final float[] table;

    private final float[] doubts;

    DiagonalBeliefs(Shard shard, int width, int one, CellKernels kernels) {
        super(shard, width, one);
        this.kernels = kernels;
        padded = padded(width);
        table = new float[Heap.arrayLength(2L * padded * lines(), "a factor of " + lines() + " rows")];
        doubts = new float[lines()];
    }

    static int padded(int width) {
        return (width + CellKernels.LANES - 1) / CellKernels.LANES * CellKernels.LANES;
    }

    @Override
    double mean(int line, int lane) {
        return table[2 * padded * line + lane];
    }

    @Override
    double variance(int line, int lane) {
        return table[2 * padded * line + padded + lane];
    }

    @Override
    void set(int line, int lane, double mean, double variance) {
        table[2 * padded * line + lane] = (float) mean;
        table[2 * padded * line + padded + lane] = (float) variance;
    }

    @Override
    double doubt(int line) {
        return doubts[line];
    }

    @Override
    void inheritDoubts(Beliefs earlier) {
        for (int line = 0; line < doubts.length; line++) {
            doubts[line] = (float) earlier.doubt(line);
        }
    }

    @Override
    LineSolver against(Beliefs other, int longest) {
        return new Solver((DiagonalBeliefs) other, longest);
    }

    @Override
    Moments moments(int from, int to) {
        Moments sums = Moments.zeros(width, one);
        int[] block = new int[BLOCK];
        float[] lane = new float[BLOCK];
        float[] out = new float[3 * padded];
        for (int first = from; first < to; first += BLOCK) {
            int count = Math.min(BLOCK, to - first);
            for (int k = 0; k < count; k++) {
                block[k] = first + k;
                lane[k] = 1;
            }
            kernels.moments(table, padded, block, 0, count, lane, lane, out);
            for (int c = 0; c < width; c++) {
                sums.covariance().values()[c * (width + 1)] += out[2 * padded + c];
            }
            for (int c = 0; c < width; c++) {
                addProducts(c, block, count, lane, out, sums.means().values());
            }
        }
        return sums;
    }

    private void addProducts(int c, int[] block, int count, float[] lane, float[] out, double[] sums) {
        for (int k = 0; k < count; k++) {
            lane[k] = table[2 * padded * block[k] + c];
        }
        kernels.combine(table, padded, block, 0, count, lane, out);
        for (int other = 0; other < width; other++) {
            sums[c * width + other] += out[other];
        }
    }

    /** The variances go through the matrix's squares. */
    @Override
    void transform(Factor matrix, int from, int to) {
        float[][] columns = new float[2][2 * padded * width];
        int[] lanes = new int[width];
        for (int c = 0; c < width; c++) {
            lanes[c] = c;
            for (int r = 0; r < width; r++) {
                columns[0][2 * padded * c + r] = (float) matrix.get(r, c);
                columns[1][2 * padded * c + r] = (float) (matrix.get(r, c) * matrix.get(r, c));
            }
        }
        float[] before = new float[padded];
        float[] after = new float[padded];
        for (int half = 2 * from; half < 2 * to; half++) {
            System.arraycopy(table, half * padded, before, 0, padded);
            kernels.combine(columns[half % 2], padded, lanes, 0, width, before, after);
            System.arraycopy(after, 0, table, half * padded, padded);
        }
    }

    /** Takes one step on a line's regression, scaled by its diagonal, whose inverse is the variance, and of exact length. */
    private final class Solver implements LineSolver {
        private final DiagonalBeliefs other;
        private final float[] along;
        private final float[] mean = new float[padded];
        private final float[] sums = new float[3 * padded];
        private final float[] direction = new float[padded];

        /** The diagonal part of the curvature: the other side's variances, and the prior. */
        private final float[] ridge = new float[padded];

        private final double[] expected = new double[width];

        Solver(DiagonalBeliefs other, int longest) {
            this.other = other;
            along = new float[longest];
        }

        @Override
        public void estimate(int row, Batch cells, float[] entries) {
            System.arraycopy(table, 2 * padded * row, mean, 0, padded);
            kernels.dots(other.table, padded, cells.col, 0, cells.size, mean, entries);
            float own = doubts[row];
            for (int k = 0; k < cells.size; k++) {
                cells.doubt[k] = own + other.doubts[cells.col[k]];
            }
        }

        @Override
        public void entries(int line, float[] entries) {
            System.arraycopy(table, 2 * padded * line, mean, 0, padded);
            kernels.dots(other.table, padded, shard.other(), shard.start()[line], shard.count(line), mean, entries);
        }

        @Override
        public void update(int line, float[] precisions, float[] slopes, FactorPrior prior) {
            int from = shard.start()[line];
            int count = shard.count(line);
            kernels.moments(other.table, padded, shard.other(), from, count, slopes, precisions, sums);
            prior.mean(line, expected);
            float size = begin(line, prior.precisions());
            kernels.dots(other.table, padded, shard.other(), from, count, direction, along);
            move(2 * padded * line, size / curvature(precisions, count));
        }

        /** Sets the variances, the doubt and the direction, and returns the gradient's preconditioned square. */
        private float begin(int line, double[] prior) {
            int at = 2 * padded * line;
            int count = Math.max(shard.count(line), 1);
            mass[line] = sums[padded + offset()];
            // A left-out cell's doubt d solves d = Σ g/(n·g/(1 + w·d) + prior), as Marchenko and Pastur's law says.
            float spare = 1 / (1 + doubts[line] * mass[line] / count);
            float doubt = 0;
            float size = 0;
            for (int c = 0; c < width; c++) {
                float squares = sums[padded + c];
                float spread = sums[2 * padded + c];
                ridge[c] = spread + (float) prior[c];
                float inverse = c == one ? 0 : 1 / (squares + ridge[c]);
                float gradient = sums[c] - ridge[c] * table[at + c] + (float) (prior[c] * expected[c]);
                direction[c] = gradient * inverse;
                size += gradient * direction[c];
                doubt += c == one ? 0 : squares / (spare * squares + (float) prior[c]);
                table[at + padded + c] = inverse;
            }
            doubts[line] = doubt / (mass[line] + Float.MIN_NORMAL);
            return size;
        }

        /** Returns the curvature along the direction. Two sums keep the additions from waiting on each other. */
        private float curvature(float[] precisions, int count) {
            float sum = count % 2 == 0 ? 0 : precisions[count - 1] * along[count - 1] * along[count - 1];
            float odd = 0;
            for (int k = 0; k + 1 < count; k += 2) {
                sum += precisions[k] * along[k] * along[k];
                odd += precisions[k + 1] * along[k + 1] * along[k + 1];
            }
            for (int c = 0; c < width; c++) {
                sum += ridge[c] * direction[c] * direction[c];
            }
            return sum + odd + Float.MIN_NORMAL;
        }

        private void move(int at, float length) {
            for (int c = 0; c < width; c++) {
                table[at + c] += length * direction[c];
            }
        }
    }
}
