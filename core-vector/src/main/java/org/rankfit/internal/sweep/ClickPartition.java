package org.rankfit.internal.sweep;

import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.FeatureRegression;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.partitions.Totals;
import org.rankfit.spi.CellKernels.Table;
import org.rankfit.spi.Kernels;

/** One partition of a {@link ClickSweep}: some rows' clicks, and the factors of those rows and of their columns. */
public final class ClickPartition {
    /** Under λ‖x − m‖² + λ‖m‖², m is half of the regression. With all of it, what features explain would have no ridge. */
    private static final double FEATURE_SHARE = 0.5;

    private static final int LINES_PER_TASK = 2048;

    private final ClickCells cells;
    private final ClickCells held;
    private final Draws draws;
    private final Machine machine;
    private final State state;
    private @Nullable FeatureRegression ofRows;
    private @Nullable FeatureRegression ofCols;

    /** The side that is not being solved, as the kernels read it. It has no variances. */
    private Table table = new Table(new float[0], 0, 0);

    /** All that a fit changes in a partition. */
    public static final class State implements Serializable {
        private Factor rows = Factor.zeros(0, 0);
        private Factor cols = rows;

        /** What the columns' solvers keep between rounds. */
        private float[] memory = new float[0];

        public State copy() {
            State copy = new State();
            copy.rows = rows.withRank(rows.rank());
            copy.cols = cols.withRank(cols.rank());
            copy.memory = memory.clone();
            return copy;
        }
    }

    /** Takes the clicks to fit, and those that are held out to judge the fit by. */
    public ClickPartition(ClickCells cells, ClickCells held, State state, Draws draws, Machine machine) {
        this.cells = cells;
        this.held = held;
        this.state = state;
        this.draws = draws;
        this.machine = machine;
    }

    /** Lets one side's features, with a row for each line, move its prior. The partition must hold everything. */
    public void useFeatures(boolean rows, Factor features) {
        FeatureRegression regression =
                FeaturePrior.regression(rows ? cells.rowCounts() : cells.colCounts(), features, machine.kernels());
        if (rows) {
            ofRows = regression;
        } else {
            ofCols = regression;
        }
    }

    public State state() {
        return state;
    }

    public ClickCells cells() {
        return cells;
    }

    public ClickCells held() {
        return held;
    }

    public Machine machine() {
        return machine;
    }

    public Factor rows() {
        return state.rows;
    }

    public Factor cols() {
        return state.cols;
    }

    void start(int rank, double reach) {
        state.rows = Factor.zeros(cells.rows(), rank);
        state.cols = Factor.zeros(cells.cols(), rank);
        for (int col = 0; col < cells.cols(); col++) {
            SplittableRandom random = draws.of(cells.colRoster().id(col), 0);
            for (int c = 0; c < rank; c++) {
                state.cols.set(col, c, reach * (2 * random.nextDouble() - 1));
            }
        }
    }

    Totals gram(boolean rows) {
        Factor factor = rows ? state.rows : state.cols;
        List<Factor> parts = machine.workers()
                .mapChunks(
                        rows ? cells.rows() : cells.colRoster().owned(),
                        (from, to) -> factor.rowRange(from, to).gram(machine.kernels()));
        Factor sum = Factor.zeros(factor.rank(), factor.rank());
        parts.forEach(part -> sum.add(1, part, machine.kernels()));
        return new Totals(sum.values());
    }

    /** Sums a function of each click's confidence and entry. */
    Totals sumOfClicks(DoubleBinaryOperator term) {
        Kernels kernels = machine.kernels();
        Shard shard = cells.byRow;
        int rank = state.rows.rank();
        return new Totals(machine.workers().sumChunks(shard.lines(), (from, to) -> {
            double sum = 0;
            for (int row = from; row < to; row++) {
                for (int cell = shard.start()[row]; cell < shard.start()[row + 1]; cell++) {
                    double entry =
                            kernels.dot(rows().values(), row * rank, cols().values(), shard.other()[cell] * rank, rank);
                    sum += term.applyAsDouble(cells.ofRows[cell], entry);
                }
            }
            return sum;
        }));
    }

    void turn(Factor turn) {
        for (Factor factor : List.of(state.rows, state.cols)) {
            machine.workers().forParts(factor.rows(), LINES_PER_TASK, (from, to) -> {
                Factor part = factor.rowRange(from, to);
                part.times(turn, machine.kernels()).copyTo(part);
            });
        }
    }

    /** Solves the lines of one side, whose clicks must all be here. */
    void solve(boolean rows, ClickSolver.Terms terms, double[] gram) {
        Factor own = rows ? state.rows : state.cols;
        hold(rows ? state.cols : state.rows);
        FeatureRegression regression = rows ? ofRows : ofCols;
        Factor expected = regression == null ? null : regression.explained(own).scaleColumns(c -> FEATURE_SHARE);
        int[] bounds = (rows ? cells.byRow : cells.byCol).parts();
        machine.workers().run(bounds.length - 1, part -> {
            ClickSolver solver = solver(own, terms, gram);
            ClickSolver.Clicks clicks = clicks(rows, bounds[part], bounds[part + 1]);
            for (int line = bounds[part]; line < bounds[part + 1]; line++) {
                solver.solve(line, clicks, expected);
            }
        });
    }

    float[] give(int round, ClickSolver.Terms terms, double[] gram) {
        hold(state.rows);
        ClickSolver solver = solver(state.cols, terms, gram);
        ClickSolver.Clicks clicks = clicks(false, 0, cells.cols());
        float[] sums = new float[Heap.arrayLength((long) solver.width(round) * cells.cols(), "the columns' sums")];
        for (int col = 0; col < cells.cols(); col++) {
            solver.give(round, col, clicks, state.memory, sums);
        }
        return sums;
    }

    void take(int round, ClickSolver.Terms terms, double[] gram, float[] totals) {
        ClickSolver solver = solver(state.cols, terms, gram);
        if (round == 0) {
            state.memory = new float[Heap.arrayLength((long) solver.memory() * cells.cols(), "the columns' steps")];
        }
        for (int col = 0; col < cells.cols(); col++) {
            solver.take(round, col, totals, state.memory);
        }
        if (round == ClickSolver.ROUNDS - 1) {
            state.memory = new float[0];
        }
    }

    private ClickSolver solver(Factor own, ClickSolver.Terms terms, double[] gram) {
        return new ClickSolver(own, terms, gram, machine.kernels().cells());
    }

    private ClickSolver.Clicks clicks(boolean rows, int from, int to) {
        Shard shard = rows ? cells.byRow : cells.byCol;
        int longest = shard.longest(from, to);
        return new ClickSolver.Clicks(
                shard,
                rows ? cells.ofRows : cells.ofCols,
                table,
                new Block(new int[longest]),
                new float[longest],
                new float[longest]);
    }

    private void hold(Factor other) {
        int padded = DiagonalBeliefs.padded(other.rank());
        long length = 2L * padded * other.rows();
        if (table.values().length < length) {
            table = new Table(new float[Heap.arrayLength(length, "a factor of rank " + other.rank())], 0, padded);
        }
        machine.workers().forParts(other.rows(), LINES_PER_TASK, (from, to) -> {
            for (int line = from; line < to; line++) {
                ClickSolver.narrow(other, line, table.values(), table.at(line));
            }
        });
    }
}
