package org.rankfit.internal.sweep;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.operator.Cells;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;

/**
 * Beliefs with a whole covariance for each line, in double precision (after Lim and Teh, 2007). A cell costs k², which a
 * small or narrow table can afford and needs: its lines have few cells for each lane, so their lanes are correlated, and
 * each cell has a leverage of its own.
 */
final class FullBeliefs extends Beliefs {
    final CellKernels kernels;

    /** The length of a packed lower triangle, padded to whole vectors. */
    final int triangle;

    /** The length of a line in {@link #means}, padded likewise. */
    final int padded;

    final double[] means;

    /** Two packed rows for each line: x xᵀ of its mean, and then E[x xᵀ]. */
    final double[] products;

    /** By position, the variance that this side leaves each cell were it left out. */
    final float[] doubts;

    /** The position of each of the shard's cells, if that is not its own number. */
    private final int @Nullable [] positions;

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
                        new double[shard.lines() * Cells.paddedWidth(width)],
                        new double[shard.lines() * 2 * triangle(width)],
                        new float[shard.other().length],
                        new float[shard.lines()]),
                kernels);
    }

    private FullBeliefs(Shard shard, Saved saved, Kernels kernels) {
        super(shard, saved.width, saved.one, saved.mass);
        this.kernels = kernels.cells();
        positions = saved.positions;
        triangle = triangle(width);
        padded = Cells.paddedWidth(width);
        means = saved.means;
        products = saved.products;
        doubts = saved.doubts;
    }

    private static int triangle(int width) {
        return Cells.paddedWidth(width * (width + 1) / 2);
    }

    @Override
    State state() {
        return new Saved(width, one, positions, means, products, doubts, mass);
    }

    @Override
    double mean(int line, int lane) {
        return means[line * padded + lane];
    }

    @Override
    double variance(int line, int lane) {
        return Math.max(covariance(line, lane * (lane + 3) / 2), 0);
    }

    /** A line's lanes must be set in rising order. */
    @Override
    void set(int line, int lane, double mean, double variance) {
        means[line * padded + lane] = mean;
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
        return new FullStep(this, (FullBeliefs) other, capacity);
    }

    @Override
    Moments moments(int from, int to) {
        Moments sums = Moments.zeros(width, one);
        double[] total = new double[2 * triangle];
        for (int line = from; line < to; line++) {
            add(line, total);
        }
        unpack(total, 0, sums.means().values());
        unpack(total, triangle, sums.covariance().values());
        return sums;
    }

    /** Adds a line's x xᵀ to the first half of some sums, and its covariance to the second. */
    private void add(int line, double[] sums) {
        for (int entry = 0; entry < triangle; entry++) {
            sums[entry] += products[2 * triangle * line + entry];
            sums[triangle + entry] += covariance(line, entry);
        }
    }

    /**
     * The columns' covariances are turned in full. Of the rows' only the diagonal is read again before their next
     * update, which takes a quarter of the work.
     */
    @Override
    void transform(Factor matrix, int from, int to) {
        double[] turn = matrix.values();
        double[] packed = new double[triangle];
        double[] square = new double[width * width];
        double[] half = new double[width * width];
        double[] mean = new double[width];
        double[] diagonal = packedSquares(matrix);
        int[] lanes = new int[width];
        Arrays.setAll(lanes, lane -> lane);
        int[] zeros = new int[width];
        double[] variances = new double[width];
        for (int line = from; line < to; line++) {
            copyCovariance(line, packed);
            System.arraycopy(means, line * padded, mean, 0, width);
            for (int r = 0; r < width; r++) {
                means[line * padded + r] = dot(turn, r * width, mean, 0);
            }
            if (positions == null) {
                kernels.sampledDots(zeros, lanes, 0, width, packed, diagonal, triangle, variances);
                for (int r = 0; r < width; r++) {
                    square[r * (width + 1)] = variances[r];
                }
            } else {
                unpack(packed, 0, square);
                timesTranspose(turn, square, half);
                timesTranspose(half, turn, square);
            }
            store(line, square);
        }
    }

    /** Returns for each row t of a matrix what gives tᵀ S t, as its dot product with a packed S. */
    private double[] packedSquares(Factor matrix) {
        double[] squares = new double[width * triangle];
        for (int r = 0; r < width; r++) {
            for (int a = 0, at = r * triangle; a < width; a++) {
                for (int b = 0; b <= a; b++) {
                    squares[at++] = (a == b ? 1 : 2) * matrix.get(r, a) * matrix.get(r, b);
                }
            }
        }
        return squares;
    }

    private void copyCovariance(int line, double[] out) {
        for (int entry = 0; entry < triangle; entry++) {
            out[entry] = covariance(line, entry);
        }
    }

    private void timesTranspose(double[] left, double[] right, double[] out) {
        for (int a = 0; a < width; a++) {
            for (int b = 0; b < width; b++) {
                out[a * width + b] = dot(left, a * width, right, b * width);
            }
        }
    }

    double dot(double[] x, int xOffset, double[] y, int yOffset) {
        double sum = 0;
        for (int c = 0; c < width; c++) {
            sum += x[xOffset + c] * y[yOffset + c];
        }
        return sum;
    }

    private double covariance(int line, int entry) {
        return products[2 * triangle * line + triangle + entry] - products[2 * triangle * line + entry];
    }

    int position(int cell) {
        return positions == null ? cell : positions[cell];
    }

    void unpack(double[] packed, int offset, double[] square) {
        for (int a = 0, at = offset; a < width; a++) {
            for (int b = 0; b <= a; b++, at++) {
                square[a * width + b] = packed[at];
                square[b * width + a] = packed[at];
            }
        }
    }

    void store(int line, double[] covariance) {
        for (int a = 0, at = 2 * triangle * line; a < width; a++) {
            for (int b = 0; b <= a; b++, at++) {
                products[at] = mean(line, a) * mean(line, b);
                products[at + triangle] = products[at] + covariance[a * width + b];
            }
        }
    }
}
