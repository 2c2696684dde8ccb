package org.rankfit.internal.sweep;

import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.NonnegativeSolver;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.operator.Cells;
import org.rankfit.spi.Kernels;

/**
 * Alternating least squares with both factors kept at 0 or above. Each line solves its own normal equations with a
 * {@link NonnegativeSolver}, under a ridge that pulls it towards the mean line of its side.
 */
public final class NonnegativeSweep {
    /** A line's equations cost far more to form than a pass over them does (Gillis and Glineur, 2012). */
    private static final int PASSES = 10;

    private static final double TOLERANCE = 1e-4;

    /** A new part starts at this share of the values' size. */
    private static final double SEED = 0.3;

    private final Observations cells;
    private final int[] positionsAlongCols;
    private final double[] values;
    private final double[] weights;
    private final Machine machine;
    private final SplittableRandom random;
    private Factor rows;
    private Factor cols;

    /** Takes each measurement's value, near 1 in size, and starts at rank 0. All weights are 0 until they are set. */
    public NonnegativeSweep(Cells measured, IntToDoubleFunction value, Machine machine, SplittableRandom random) {
        this.machine = machine;
        this.random = random;
        cells = new Observations(measured, value, null);
        positionsAlongCols = cells.positionsAlongCols(new int[cells.size()]);
        values = new double[cells.size()];
        weights = new double[cells.size()];
        byPosition(value, values);
        rows = Factor.zeros(measured.rows(), 0);
        cols = Factor.zeros(measured.cols(), 0);
    }

    /** Sets each measurement's weight. One of 0 is held out. */
    public void weigh(IntToDoubleFunction weight) {
        byPosition(weight, weights);
    }

    /** Starts from copies of some factors, with small random parts added up to a rank. */
    public void start(Factor left, Factor right, int rank) {
        rows = grown(left, rank);
        cols = grown(right, rank);
    }

    public Factor rows() {
        return rows;
    }

    public Factor cols() {
        return cols;
    }

    /** Updates every row and every column under noise of some variance, and returns the weighted sum of the squared errors. */
    public double sweep(double ridge, double variance) {
        update(cells.byRow, cell -> cell, rows, cols, ridge, variance);
        double squares = update(cells.byCol, cell -> positionsAlongCols[cell], cols, rows, ridge, variance);
        // One ridge suits both sides only while each part is as large in the one as in the other.
        double[] ofRows = rows.columnSizes();
        double[] ofCols = cols.columnSizes();
        IntToDoubleFunction balance = c -> ofRows[c] > 0 && ofCols[c] > 0 ? Math.sqrt(ofCols[c] / ofRows[c]) : 1;
        rows.scaleColumns(balance);
        cols.scaleColumns(c -> 1 / balance.applyAsDouble(c));
        return squares;
    }

    private double update(
            Shard shard, IntUnaryOperator position, Factor own, Factor held, double ridge, double variance) {
        double[] mean = own.columnMeans();
        int[] bounds = shard.parts();
        double[] squares = new double[bounds.length - 1];
        machine.workers().run(squares.length, part -> {
            int longest = shard.longest(bounds[part], bounds[part + 1]);
            double[] gathered = new double[Heap.arrayLength((long) longest * own.rank(), "a line's cells")];
            double[] targets = new double[longest];
            for (int line = bounds[part]; line < bounds[part + 1]; line++) {
                Factor design = Factor.of(gathered, shard.count(line), own.rank());
                for (int k = 0, cell = shard.start()[line]; k < design.rows(); k++, cell++) {
                    int at = position.applyAsInt(cell);
                    double root = Math.sqrt(weights[at]);
                    targets[k] = root * values[at];
                    for (int c = 0; c < design.rank(); c++) {
                        design.set(k, c, root * held.get(shard.other()[cell], c));
                    }
                }
                squares[part] += solve(design, targets, ridge, variance, mean, own, line);
            }
        });
        return Sizes.sum(squares, 0, squares.length);
    }

    /** Returns the line's squared errors. */
    private double solve(
            Factor design, double[] targets, double ridge, double variance, double[] mean, Factor own, int line) {
        Kernels kernels = machine.kernels();
        Factor system = design.gram(kernels);
        double[] pull = new double[mean.length];
        for (int k = 0; k < design.rows(); k++) {
            kernels.axpy(targets[k], design.values(), design.start(k), pull, 0, pull.length);
        }
        for (int c = 0; c < pull.length; c++) {
            system.set(c, c, system.get(c, c) + ridge);
            pull[c] += ridge * mean[c];
        }
        double[] x = own.row(line);
        NonnegativeSolver.solve(system, pull, variance, x, PASSES, TOLERANCE);
        System.arraycopy(x, 0, own.values(), own.start(line), x.length);
        double squares = 0;
        for (int k = 0; k < design.rows(); k++) {
            double error = targets[k] - kernels.dot(design.values(), design.start(k), x, 0, x.length);
            squares += error * error;
        }
        return squares;
    }

    private Factor grown(Factor factor, int rank) {
        Factor wider = factor.withRank(rank);
        double reach = 2 * Math.sqrt(SEED / rank);
        for (int line = 0; line < wider.rows(); line++) {
            for (int c = factor.rank(); c < rank; c++) {
                wider.set(line, c, reach * random.nextDouble());
            }
        }
        return wider;
    }

    private void byPosition(IntToDoubleFunction number, double[] out) {
        int[] positions = cells.positions();
        for (int cell = 0; cell < positions.length; cell++) {
            out[positions[cell]] = number.applyAsDouble(cell);
        }
    }
}
