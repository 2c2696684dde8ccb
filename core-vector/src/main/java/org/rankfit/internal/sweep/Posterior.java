package org.rankfit.internal.sweep;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Machine;

/** The beliefs and the priors of both sides, at a width that may grow and shrink. */
final class Posterior {
    /** Whole covariances are kept while a sweep of them takes at most so many multiplications. */
    private static final double FULL_WORK = 2e7;

    /** A table with at most so many rows or columns has short lines, whose lanes are correlated, and may spend more. */
    private static final int NARROW = 64;

    private static final double NARROW_WORK = 1e9;

    /** The columns' first components are drawn evenly up to this size. The rows follow from them. */
    private static final double SEED = 0.2;

    /** Independent lanes bear a level of so many standard deviations. See {@link Gauge}. */
    private static final double DIAGONAL_LEVEL = 0.3;

    private static final double FULL_LEVEL = 100;

    private final Observations cells;
    private final Machine machine;
    private final SplittableRandom random;
    FactorPrior rowPrior;
    FactorPrior colPrior;
    Beliefs rows;
    Beliefs cols;

    /** Starts from small random components. */
    Posterior(Observations cells, int rank, Machine machine, SplittableRandom random) {
        this.cells = cells;
        this.machine = machine;
        this.random = random;
        rowPrior = new SharedPrior(cells.byRow, Beliefs.OFFSETS + rank);
        colPrior = new SharedPrior(cells.byCol, Beliefs.OFFSETS + rank);
        rows = started(true, Factor.zeros(cells.byRow.lines(), 1), rank, 0);
        cols = started(false, Factor.zeros(cells.byCol.lines(), 1), rank, SEED);
    }

    /** Returns whether a table gets whole covariances. Its size alone decides, so the heap never changes a result. */
    static boolean isFull(int cells, int rows, int cols, int width) {
        double work = (double) width * width * (2.0 * cells + (double) width * (rows + cols));
        return work <= (Math.min(rows, cols) <= NARROW ? NARROW_WORK : FULL_WORK);
    }

    int rank() {
        return rows.width - Beliefs.OFFSETS;
    }

    /** Starts from some {@linkplain SideEstimate#means means}, cut to a rank or filled up to it at random. */
    void start(Factor ofRows, Factor ofCols, int rank, double slack) {
        rows = started(true, ofRows, rank, 0);
        cols = started(false, ofCols, rank, Math.sqrt(slack));
        learnPriors(slack);
    }

    void useFeatures(boolean ofRows, Factor features) {
        FactorPrior prior = new FeaturePrior((ofRows ? rows : cols).shard, rows.width, features, machine.kernels());
        if (ofRows) {
            rowPrior = prior;
        } else {
            colPrior = prior;
        }
    }

    /** Evens out the two sides, and then learns their priors. */
    void balance(double slack) {
        Gauge gauge = Gauge.of(moments(rows), moments(cols), rows instanceof FullBeliefs ? FULL_LEVEL : DIAGONAL_LEVEL);
        transform(rows, gauge.ofRows());
        transform(cols, gauge.ofCols());
        learnPriors(slack);
    }

    /**
     * Returns how much each component moves the measured cells, over what fitting its unknowns to noise would. Near
     * zero it has died, and from about 1 on the data plainly show it.
     */
    double[] strengths() {
        double[] ofRows = energies(rows);
        double[] ofCols = energies(cols);
        double[] strengths = new double[rank()];
        for (int c = 0; c < strengths.length; c++) {
            strengths[c] = ofRows[Beliefs.OFFSETS + c]
                    * ofCols[Beliefs.OFFSETS + c]
                    / ofRows[rows.one]
                    / (rows.lines() + cols.lines());
        }
        return strengths;
    }

    /** Keeps some components, and adds new ones up to a rank. */
    void resize(int[] kept, int rank, double slack) {
        Beliefs oldRows = rows;
        rows = resized(rows, cols, kept, rank, slack);
        cols = resized(cols, oldRows, kept, rank, slack);
        learnPriors(slack);
    }

    private void learnPriors(double slack) {
        machine.workers().run(2, side -> {
            if (side == 0) {
                rowPrior.learn(rows, slack);
            } else {
                colPrior.learn(cols, slack);
            }
        });
    }

    private Beliefs blank(boolean ofRows, int rank) {
        Shard shard = ofRows ? cells.byRow : cells.byCol;
        int width = Beliefs.OFFSETS + rank;
        int one = ofRows ? 1 : 0;
        int lines = cells.byRow.lines() + cells.byCol.lines();
        boolean full = isFull(cells.size(), cells.byRow.lines(), cells.byCol.lines(), width);
        MemoryEstimate.requireSweep(cells.size(), lines, width, full);
        return full
                ? new FullBeliefs(
                        shard,
                        width,
                        one,
                        ofRows ? null : cells.positionsAlongCols(new int[cells.size()]),
                        machine.kernels())
                : new DiagonalBeliefs(shard, width, one, machine.kernels().cells());
    }

    private Beliefs started(boolean ofRows, Factor means, int rank, double reach) {
        Beliefs side = blank(ofRows, rank);
        int given = Beliefs.OFFSETS + Math.min(means.rank() - 1, rank);
        for (int line = 0; line < side.lines(); line++) {
            for (int lane = 0; lane < given; lane++) {
                int c = lane < Beliefs.OFFSETS ? means.rank() - 1 : lane - Beliefs.OFFSETS;
                side.set(line, lane, lane == side.one ? 1 : means.get(line, c), 0);
            }
            seed(side, line, given, reach);
        }
        return side;
    }

    /** What a dropped component's level gives this side goes into its offset, less half of what both levels give. */
    private Beliefs resized(Beliefs side, Beliefs other, int[] kept, int rank, double slack) {
        double[] ownLevels = levels(side, kept);
        double[] otherLevels = levels(other, kept);
        Beliefs next = blank(side.one == 1, rank);
        for (int line = 0; line < side.lines(); line++) {
            double offset = side.mean(line, side.offset());
            for (int lane = Beliefs.OFFSETS; lane < side.width; lane++) {
                offset += (side.mean(line, lane) - ownLevels[lane] / 2) * otherLevels[lane];
            }
            for (int lane = 0; lane < Beliefs.OFFSETS + kept.length; lane++) {
                int from = lane < Beliefs.OFFSETS ? lane : Beliefs.OFFSETS + kept[lane - Beliefs.OFFSETS];
                next.set(line, lane, lane == side.offset() ? offset : side.mean(line, from), side.variance(line, from));
            }
            seed(next, line, Beliefs.OFFSETS + kept.length, side.one == 0 ? Math.sqrt(3 * slack) : 0);
        }
        System.arraycopy(side.mass, 0, next.mass, 0, side.lines());
        next.inheritDoubts(side);
        return next;
    }

    private void seed(Beliefs side, int line, int firstLane, double reach) {
        for (int lane = firstLane; lane < side.width; lane++) {
            side.set(line, lane, reach * (2 * random.nextDouble() - 1), 0);
        }
    }

    /** Returns the mean of each lane whose component is not kept, and 0 for the others. */
    private static double[] levels(Beliefs side, int[] kept) {
        double[] levels = new double[side.width];
        for (int line = 0; line < side.lines(); line++) {
            for (int lane = 0; lane < levels.length; lane++) {
                levels[lane] += side.mean(line, lane) / side.lines();
            }
        }
        for (int c : kept) {
            levels[Beliefs.OFFSETS + c] = 0;
        }
        return levels;
    }

    /** Returns Σ mass·(x − x̄)² for each lane, and for the pinned one Σ mass. */
    private static double[] energies(Beliefs side) {
        double[] sums = new double[side.width];
        double[] squares = new double[side.width];
        for (int line = 0; line < side.lines(); line++) {
            for (int lane = 0; lane < sums.length; lane++) {
                double weighted = side.mass[line] * side.mean(line, lane);
                sums[lane] += weighted;
                squares[lane] += weighted * side.mean(line, lane);
            }
        }
        double mass = sums[side.one] + Double.MIN_NORMAL;
        Arrays.setAll(squares, lane -> lane == side.one ? mass : squares[lane] - sums[lane] * sums[lane] / mass);
        return squares;
    }

    private Moments moments(Beliefs side) {
        int[] bounds = side.shard.parts();
        Moments[] parts = new Moments[bounds.length - 1];
        machine.workers().run(parts.length, part -> parts[part] = side.moments(bounds[part], bounds[part + 1]));
        for (int part = 1; part < parts.length; part++) {
            parts[0].add(parts[part]);
        }
        return parts[0];
    }

    private void transform(Beliefs side, Factor matrix) {
        int[] bounds = side.shard.parts();
        machine.workers().run(bounds.length - 1, part -> side.transform(matrix, bounds[part], bounds[part + 1]));
    }
}
