package org.rankfit.internal.sweep;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.spi.Kernels;

/**
 * Beliefs with a whole covariance for each line, in double precision (after Lim and Teh, 2007). A cell costs k², which a
 * small or narrow table can afford and needs: its lines have few cells for each lane, so their lanes are correlated, and
 * each cell has a leverage of its own.
 */
final class FullBeliefs extends Beliefs {
    /** A cell's own measurement explains at most this share of the belief in it. */
    private static final double HIGHEST_LEVERAGE = 1 - 1e-6;

    private final Kernels kernels;

    /** The length of a packed lower triangle. */
    private final int triangle;

    private final double[] means;

    /** For each line x xᵀ of its mean, and then E[x xᵀ], both packed. */
    private final double[] products;

    /** The position of each of the shard's cells, if that is not its own number. */
    private final int @Nullable [] positions;

    /** By position, the variance that this side leaves each cell were it left out. */
    private final float[] doubts;

    @SuppressWarnings("ArrayRecordComponent")
    private record Saved(
            int width,
            int one,
            int @Nullable [] positions,
            double[] means,
            double[] products,
            float[] doubts,
            float[] mass)
            implements State {
        @Override
        public State copy() {
            return new Saved(width, one, positions, means.clone(), products.clone(), doubts.clone(), mass.clone());
        }

        @Override
        public Beliefs open(Shard shard, int[] counts, Kernels kernels) {
            return new FullBeliefs(shard, this, kernels);
        }
    }

    FullBeliefs(Shard shard, int width, int one, int @Nullable [] positions, Kernels kernels) {
        this(
                shard,
                new Saved(
                        width,
                        one,
                        positions,
                        new double[shard.lines() * width],
                        new double[shard.lines() * width * (width + 1)],
                        new float[shard.other().length],
                        new float[shard.lines()]),
                kernels);
    }

    private FullBeliefs(Shard shard, Saved saved, Kernels kernels) {
        super(shard, saved.width, saved.one, saved.mass);
        this.kernels = kernels;
        positions = saved.positions;
        triangle = width * (width + 1) / 2;
        means = saved.means;
        products = saved.products;
        doubts = saved.doubts;
    }

    @Override
    State state() {
        return new Saved(width, one, positions, means, products, doubts, mass);
    }

    @Override
    double mean(int line, int lane) {
        return means[line * width + lane];
    }

    @Override
    double variance(int line, int lane) {
        return Math.max(covariance(line, lane * (lane + 3) / 2), 0);
    }

    /** A line's lanes must be set in rising order. */
    @Override
    void set(int line, int lane, double mean, double variance) {
        means[line * width + lane] = mean;
        for (int c = 0, at = 2 * triangle * line + lane * (lane + 1) / 2; c <= lane; c++, at++) {
            products[at] = mean * mean(line, c);
            products[at + triangle] = products[at] + (c == lane ? variance : 0);
        }
    }

    @Override
    double doubt(int line) {
        double sum = 0;
        for (int cell = shard.start()[line]; cell < shard.start()[line + 1]; cell++) {
            sum += doubts[position(cell)];
        }
        return sum / Math.max(shard.count(line), 1);
    }

    @Override
    void inheritDoubts(Beliefs earlier) {
        for (int line = 0; line < lines(); line++) {
            float usual = (float) earlier.doubt(line);
            for (int cell = shard.start()[line]; cell < shard.start()[line + 1]; cell++) {
                doubts[position(cell)] = earlier instanceof FullBeliefs full ? full.doubts[position(cell)] : usual;
            }
        }
    }

    @Override
    LineSolver against(Beliefs other, int capacity) {
        return new Solver((FullBeliefs) other);
    }

    @Override
    Moments moments(int from, int to) {
        Moments sums = Moments.zeros(width, one);
        double[] total = new double[2 * triangle];
        for (int line = from; line < to; line++) {
            kernels.axpy(1, products, line * total.length, total, 0, total.length);
        }
        unpack(total, 0, sums.means().values());
        kernels.axpy(-1, total, 0, total, triangle, triangle);
        unpack(total, triangle, sums.covariance().values());
        return sums;
    }

    /**
     * The columns' covariances are turned in full. Of the rows' only the diagonal is read again before their next
     * update, which takes a quarter of the work.
     */
    @Override
    void transform(Factor matrix, int from, int to) {
        double[] turn = matrix.values();
        double[] packed = new double[triangle];
        double[] before = new double[width * width];
        double[] half = new double[width * width];
        double[] mean = new double[width];
        double[] diagonal = new double[width * triangle];
        for (int r = 0, at = 0; r < width; r++) {
            for (int a = 0; a < width; a++) {
                for (int b = 0; b <= a; b++) {
                    diagonal[at++] = (a == b ? 1 : 2) * matrix.get(r, a) * matrix.get(r, b);
                }
            }
        }
        for (int line = from; line < to; line++) {
            System.arraycopy(products, 2 * triangle * line + triangle, packed, 0, triangle);
            kernels.axpy(-1, products, 2 * triangle * line, packed, 0, triangle);
            System.arraycopy(means, line * width, mean, 0, width);
            for (int r = 0; r < width; r++) {
                means[line * width + r] = dot(turn, r * width, mean, 0);
            }
            if (positions == null) {
                for (int r = 0; r < width; r++) {
                    before[r * (width + 1)] = kernels.dot(diagonal, r * triangle, packed, 0, triangle);
                }
            } else {
                unpack(packed, 0, before);
                timesTranspose(turn, before, half);
                timesTranspose(half, turn, before);
            }
            store(line, before);
        }
    }

    private void timesTranspose(double[] left, double[] right, double[] out) {
        for (int a = 0; a < width; a++) {
            for (int b = 0; b < width; b++) {
                out[a * width + b] = dot(left, a * width, right, b * width);
            }
        }
    }

    private double dot(double[] x, int xOffset, double[] y, int yOffset) {
        double sum = 0;
        for (int c = 0; c < width; c++) {
            sum += x[xOffset + c] * y[yOffset + c];
        }
        return sum;
    }

    private double covariance(int line, int entry) {
        return products[2 * triangle * line + triangle + entry] - products[2 * triangle * line + entry];
    }

    private int position(int cell) {
        return positions == null ? cell : positions[cell];
    }

    private void unpack(double[] packed, int offset, double[] square) {
        for (int a = 0, at = offset; a < width; a++) {
            for (int b = 0; b <= a; b++, at++) {
                square[a * width + b] = packed[at];
                square[b * width + a] = packed[at];
            }
        }
    }

    private void store(int line, double[] covariance) {
        for (int a = 0, at = 2 * triangle * line; a < width; a++) {
            for (int b = 0; b <= a; b++, at++) {
                products[at] = mean(line, a) * mean(line, b);
                products[at + triangle] = products[at] + covariance[a * width + b];
            }
        }
    }

    /** With the prior N(μ, P⁻¹) and A = Σ w·E[v vᵀ], the covariance is (P + A)⁻¹, and one Newton step is exact. */
    private final class Solver implements LineSolver {
        private final FullBeliefs other;
        private final double[] packed = new double[triangle];
        private final double[] pull = new double[width];
        private final double[] expected = new double[width];
        private final Blocks block = new Blocks(new double[width * width], 1, width, width);

        Solver(FullBeliefs other) {
            this.other = other;
        }

        @Override
        public void entries(Block cells, float[] entries) {
            for (int l = 0; l < cells.lines; l++) {
                for (int k = cells.start[l]; k < cells.start[l + 1]; k++) {
                    entries[k] = (float) dot(means, cells.line[l] * width, other.means, cells.other[k] * width);
                }
            }
        }

        @Override
        public void doubts(Block rows, float[] out) {
            for (int l = 0; l < rows.lines; l++) {
                for (int k = rows.start[l], at = rows.position[l]; k < rows.start[l + 1]; k++, at++) {
                    out[k] = doubts[at] + other.doubts[at];
                }
            }
        }

        @Override
        public void update(Block cells, float[] precisions, float[] slopes, FactorPrior prior, float stride) {
            for (int l = 0; l < cells.lines; l++) {
                update(cells.line[l], precisions, slopes, cells.start[l], prior);
            }
        }

        private void update(int line, float[] precisions, float[] slopes, int first, FactorPrior prior) {
            Arrays.fill(packed, 0);
            Arrays.fill(pull, 0);
            int from = shard.start()[line];
            for (int k = 0; k < shard.count(line); k++) {
                add(line, shard.other()[from + k], precisions[first + k], slopes[first + k]);
            }
            mass[line] = (float) packed[offset() * (offset() + 3) / 2];
            prior.mean(line, expected);
            solve(line, prior.precisions());
            store(line, block.values());
            for (int k = 0; k < shard.count(line); k++) {
                double variance =
                        kernels.dot(packed, 0, other.products, 2 * triangle * shard.other()[from + k], triangle);
                doubts[position(from + k)] = (float)
                        (Math.max(variance, 0) / (1 - Math.min(variance * precisions[first + k], HIGHEST_LEVERAGE)));
            }
        }

        private void add(int line, int neighbour, double precision, double slope) {
            kernels.axpy(precision, other.products, 2 * triangle * neighbour + triangle, packed, 0, triangle);
            double weighted = slope + precision * dot(means, line * width, other.means, neighbour * width);
            for (int c = 0; c < width; c++) {
                pull[c] += weighted * other.means[neighbour * width + c];
            }
        }

        /** Leaves the covariance in the block, and packed with its entries off the diagonal doubled. */
        private void solve(int line, double[] prior) {
            double[] square = block.values();
            unpack(packed, 0, square);
            for (int c = 0; c < width; c++) {
                pull[c] += prior[c] * expected[c] - square[c * width + one];
                square[c * (width + 1)] += prior[c];
                square[c * width + one] = 0;
                square[one * width + c] = 0;
            }
            square[one * (width + 1)] = 1;
            block.invert(0);
            square[one * (width + 1)] = 0;
            for (int a = 0, at = 0; a < width; a++) {
                means[line * width + a] = a == one ? 1 : dot(square, a * width, pull, 0);
                for (int b = 0; b <= a; b++) {
                    packed[at++] = (a == b ? 1 : 2) * square[a * width + b];
                }
            }
        }
    }
}
