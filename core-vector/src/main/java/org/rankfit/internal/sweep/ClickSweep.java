package org.rankfit.internal.sweep;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.FeatureRegression;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;

/**
 * Alternating least squares for clicks (Hu, Koren and Volinsky, 2008). Every cell of the matrix is a 0 of weight 1, and a
 * clicked one instead a 1 of weight 1 + e. With the other side's Gram matrix G standing for all the zeros, a line solves
 *
 * <pre>(G + λ + Σ e·v vᵀ) x = Σ (1 + e)·v + λ·m</pre>
 *
 * <p>with sums over its clicks alone. Its ridge λ is in proportion to its summed weight (Rendle and others, 2022), and m is
 * what its features predict. Both factors are first turned so that G is diagonal: a step of conjugate gradients then
 * costs k for each click and no k², and the diagonal preconditions it well.
 */
public final class ClickSweep {
    /** Each line starts from its last solution, so a third step gains less than it costs. */
    private static final int STEPS = 2;

    /** Under λ‖x − m‖² + λ‖m‖², m is half of the regression. With all of it, what features explain would have no ridge. */
    private static final double FEATURE_SHARE = 0.5;

    /** Entries below this change no score. */
    private static final float NEGLIGIBLE = 1e-9f;

    private static final int LINES_PER_TASK = 2048;

    private final Machine machine;
    private final float weight;
    private final int rank;
    private final int padded;
    private final Half rows;
    private final Half cols;

    /** The held side, as {@link CellKernels} reads it. It has no variances. */
    private final CellKernels.Table table;

    /** One side: its cells, its factor and its prior. */
    private final class Half {
        final Shard shard;
        final float[] confidences;
        final int others;

        /** A line's ridge over its summed weight. */
        final double ridge;

        final Factor factor;

        @Nullable
        FeatureRegression regression;

        Half(Shard shard, float[] confidences, int others, double meanRidge) {
            this.shard = shard;
            this.confidences = confidences;
            this.others = others;
            double sum = 0;
            for (float confidence : confidences) {
                sum += confidence;
            }
            ridge = meanRidge / (others + weight * sum / shard.lines());
            factor = Factor.zeros(shard.lines(), rank);
        }
    }

    /**
     * Starts from random columns, whose Gram matrix is about as large as the ridge.
     *
     * @param weight is e at a confidence of 1
     * @param ridge is the mean of λ over the lines of either side
     */
    public ClickSweep(
            ClickCells cells, int rank, double weight, double ridge, Machine machine, SplittableRandom random) {
        this.machine = machine;
        this.rank = rank;
        this.weight = (float) weight;
        padded = DiagonalBeliefs.padded(rank);
        rows = new Half(cells.byRow, cells.ofRows, cells.cols(), ridge);
        cols = new Half(cells.byCol, cells.ofCols, cells.rows(), ridge);
        int length = Heap.arrayLength(2L * padded * Math.max(cells.rows(), cells.cols()), "a factor of rank " + rank);
        table = new CellKernels.Table(new float[length], 0, padded);
        double reach = Math.sqrt(3 * ridge / cells.cols());
        Arrays.setAll(cols.factor.values(), at -> reach * (2 * random.nextDouble() - 1));
    }

    /** Lets one side's features, with a row for each line, move its prior. */
    public void useFeatures(boolean ofRows, Factor features) {
        Half half = ofRows ? rows : cols;
        half.regression = FeaturePrior.regression(half.shard, features, machine.kernels());
    }

    /** Updates every row, and then every column. */
    public void sweep() {
        update(rows, cols);
        update(cols, rows);
    }

    /** Solves the rows for the last columns, as a new row will be. */
    public void finish() {
        update(rows, cols);
    }

    public Factor rows() {
        return rows.factor;
    }

    public Factor cols() {
        return cols.factor;
    }

    /** Returns a row's ridge over its summed weight. */
    public double rowRidge() {
        return rows.ridge;
    }

    /** Returns half the weighted sum of the squared errors of all the cells. */
    public double loss() {
        Kernels kernels = machine.kernels();
        Shard shard = rows.shard;
        double ofClicks = machine.workers().sumChunks(shard.lines(), (from, to) -> {
            double sum = 0;
            for (int row = from; row < to; row++) {
                for (int cell = shard.start()[row]; cell < shard.start()[row + 1]; cell++) {
                    double entry =
                            kernels.dot(rows().values(), row * rank, cols().values(), shard.other()[cell] * rank, rank);
                    sum += (1 + weight * rows.confidences[cell]) * (1 - entry) * (1 - entry) - entry * entry;
                }
            }
            return sum;
        });
        return (ofClicks + gram(rows()).dot(gram(cols()), kernels)) / 2;
    }

    private void update(Half own, Half held) {
        Eigen gram = Eigen.of(gram(held.factor));
        Factor turn = gram.vectors();
        turn(own.factor, turn);
        turn(held.factor, turn);
        machine.workers().forParts(held.factor.rows(), LINES_PER_TASK, (from, to) -> {
            for (int line = from; line < to; line++) {
                narrow(held.factor, line, table.values(), table.at(line));
            }
        });
        Factor expected = own.regression == null
                ? null
                : own.regression.explained(own.factor).scaleColumns(c -> FEATURE_SHARE);
        int[] bounds = own.shard.parts();
        machine.workers().run(bounds.length - 1, part -> {
            Solver solver = new Solver(own, gram.values(), own.shard.longest(bounds[part], bounds[part + 1]));
            for (int line = bounds[part]; line < bounds[part + 1]; line++) {
                solver.solve(line, expected);
            }
        });
    }

    private Factor gram(Factor factor) {
        List<Factor> parts = machine.workers()
                .mapChunks(
                        factor.rows(), (from, to) -> factor.rowRange(from, to).gram(machine.kernels()));
        Factor sum = Factor.zeros(rank, rank);
        parts.forEach(part -> sum.add(1, part, machine.kernels()));
        return sum;
    }

    private void turn(Factor factor, Factor turn) {
        machine.workers().forParts(factor.rows(), LINES_PER_TASK, (from, to) -> {
            Factor part = factor.rowRange(from, to);
            part.times(turn, machine.kernels()).copyTo(part);
        });
    }

    private void narrow(Factor factor, int line, float[] out, int offset) {
        double[] values = factor.values();
        for (int c = 0, at = factor.start(line); c < rank; c++) {
            out[offset + c] = (float) values[at + c];
        }
    }

    /** Preconditioned conjugate gradients on one line at a time. Each thread has its own. */
    private final class Solver {
        private final CellKernels kernels = machine.kernels().cells();
        private final Half own;
        private final float[] gram = new float[padded];
        private final float[] x = new float[padded];
        private final float[] prior = new float[padded];
        private final float[] sums = new float[3 * padded];
        private final float[] residual = new float[padded];
        private final float[] inverse = new float[padded];
        private final float[] direction = new float[padded];
        private final float[] extras;
        private final float[] along;
        private final Block block;

        Solver(Half own, double[] eigenvalues, int longest) {
            this.own = own;
            for (int c = 0; c < rank; c++) {
                gram[c] = (float) Math.max(eigenvalues[c], 0);
            }
            extras = new float[longest];
            along = new float[longest];
            block = new Block(new int[longest]);
        }

        void solve(int line, @Nullable Factor expected) {
            block.take(own.shard, line, line + 1);
            int from = own.shard.start()[line];
            int count = own.shard.count(line);
            narrow(own.factor, line, x, 0);
            if (expected != null) {
                narrow(expected, line, prior, 0);
            }
            kernels.dots(table, 1, block.start, block.other, x, along);
            float ridge = (float) (own.ridge * (own.others + weigh(from, count)));
            kernels.moments(table, 1, block.start, block.other, along, extras, sums);
            float size = begin(ridge);
            for (int step = 1; step <= STEPS && size > Float.MIN_NORMAL; step++) {
                kernels.dots(table, 1, block.start, block.other, direction, along);
                float length = size / curvature(count, ridge);
                for (int c = 0; c < padded; c++) {
                    x[c] += length * direction[c];
                }
                if (step < STEPS) {
                    kernels.combine(table, 1, block.start, block.other, along, sums);
                    size = redirect(length, ridge, size);
                }
            }
            for (int c = 0; c < rank; c++) {
                // A component that the ridge removes would sink to subnormal numbers, which are slow.
                own.factor.set(line, c, Math.abs(x[c]) < NEGLIGIBLE ? 0 : x[c]);
            }
        }

        /** Sets each cell's e, turns its entry into its slope, and returns Σ e. */
        private double weigh(int from, int count) {
            double total = 0;
            for (int k = 0; k < count; k++) {
                extras[k] = weight * own.confidences[from + k];
                along[k] = 1 + extras[k] * (1 - along[k]);
                total += extras[k];
            }
            return total;
        }

        /** Sets the first direction, and returns the residual's preconditioned square. */
        private float begin(float ridge) {
            float size = 0;
            for (int c = 0; c < padded; c++) {
                residual[c] = sums[c] - gram[c] * x[c] - ridge * (x[c] - prior[c]);
                inverse[c] = 1 / (sums[padded + c] + gram[c] + ridge);
                direction[c] = residual[c] * inverse[c];
                size += residual[c] * direction[c];
            }
            return size;
        }

        /** Returns the curvature along the direction, and leaves each cell's product times its e. */
        private float curvature(int count, float ridge) {
            float sum = Float.MIN_NORMAL;
            for (int k = 0; k < count; k++) {
                float product = along[k];
                along[k] = extras[k] * product;
                sum += along[k] * product;
            }
            for (int c = 0; c < padded; c++) {
                sum += (gram[c] + ridge) * direction[c] * direction[c];
            }
            return sum;
        }

        private float redirect(float length, float ridge, float before) {
            float size = 0;
            for (int c = 0; c < padded; c++) {
                residual[c] -= length * (sums[c] + (gram[c] + ridge) * direction[c]);
                size += residual[c] * residual[c] * inverse[c];
            }
            float kept = size / before;
            for (int c = 0; c < padded; c++) {
                direction[c] = residual[c] * inverse[c] + kept * direction[c];
            }
            return size;
        }
    }
}
