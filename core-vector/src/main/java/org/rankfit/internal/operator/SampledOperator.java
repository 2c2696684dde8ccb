package org.rankfit.internal.operator;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.CellKernels;

/** Reads single cells of the matrix, which it never forms. */
final class SampledOperator implements Operator {

    private final Cells cells;
    private final Machine machine;
    private final CellKernels kernels;
    private final Workers workers;
    private final Side rowSide;
    private final Side colSide;

    SampledOperator(Cells cells, Machine machine) {
        this.cells = cells;
        this.machine = machine;
        kernels = machine.kernels().cells();
        workers = machine.workers();
        rowSide = new Side(cells.rows(), cells.rowIndex);
        colSide = new Side(cells.cols(), cells.colIndex);
    }

    @Override
    public int rows() {
        return cells.rows();
    }

    @Override
    public int cols() {
        return cells.cols();
    }

    @Override
    public int measurements() {
        return cells.measurements();
    }

    @Override
    public double gain() {
        return 1 / Math.sqrt((double) rows() * cols());
    }

    @Override
    public void measure(Factor left, Factor right, double[] out) {
        Factor a = rowSide.padded(left);
        Factor b = colSide.padded(right);
        workers.forChunks(
                out.length,
                (from, to) -> kernels.sampledDots(
                        cells.rowIndex, cells.colIndex, from, to, a.values(), b.values(), a.rank(), out));
    }

    @Override
    public IntToDoubleFunction outputs(Factor left, Factor right) {
        return cell -> left.rowDot(cells.row(cell), right, cells.col(cell));
    }

    @Override
    public ImplicitMatrix adjoint(double[] values) {
        return ImplicitMatrix.of(
                rows(),
                cols(),
                (in, out) -> multiply(values, colSide, in, rowSide, out),
                (in, out) -> multiply(values, rowSide, in, colSide, out));
    }

    @Override
    public void leastSquares(
            Factor left, Factor right, double[] targets, double[] residuals, Factor leftOut, Factor rightOut) {
        Factor a = rowSide.padded(left);
        Factor b = colSide.padded(right);
        Factor leftSum = rowSide.emptySums(a.rank());
        Factor rightSum = colSide.emptySums(a.rank());
        cells.forTilesApart(
                workers,
                (from, to) -> kernels.sampledGradient(
                        cells.rowIndex,
                        cells.colIndex,
                        targets,
                        from,
                        to,
                        a.values(),
                        b.values(),
                        a.rank(),
                        residuals,
                        leftSum.values(),
                        rightSum.values()));
        leftOut.addLeadingColumns(leftSum);
        rightOut.addLeadingColumns(rightSum);
    }

    @Override
    public Blocks leftBlocks(double[] weights, Factor right) {
        return blocks(weights, colSide, right, rowSide);
    }

    @Override
    public Blocks rightBlocks(double[] weights, Factor left) {
        return blocks(weights, rowSide, left, colSide);
    }

    @Override
    public Operator select(int[] positions) {
        return new SampledOperator(new Cells(cells, positions), machine);
    }

    @Override
    public Optional<Cells> cells() {
        return Optional.of(cells);
    }

    private void multiply(double[] values, Side source, Factor in, Side target, Factor out) {
        Factor factor = source.padded(in);
        Factor sum = target.padded(out);
        forTiles(
                target,
                (from, to) -> kernels.sparseTimesDense(
                        target.index, source.index, values, from, to, factor.values(), factor.rank(), sum.values()));
        sum.copyColumns(0, out.rank(), out, 0);
    }

    private Blocks blocks(double[] weights, Side source, Factor other, Side target) {
        Factor factor = source.padded(other);
        double[] sums = target.emptyBlocks(factor.rank());
        forTiles(
                target,
                (from, to) -> kernels.rowBlocks(
                        target.index, source.index, weights, from, to, factor.values(), factor.rank(), sums));
        return new Blocks(sums, target.size, other.rank(), factor.rank());
    }

    /** Visits every tile, with one task for each band of the side that is written to. */
    private void forTiles(Side target, Workers.RangeTask task) {
        boolean byRow = target == rowSide;
        workers.run(byRow ? cells.rowBands : cells.colBands, band -> {
            for (int other = 0; other < (byRow ? cells.colBands : cells.rowBands); other++) {
                int rowBand = byRow ? band : other;
                int colBand = byRow ? other : band;
                task.run(cells.tileStart(rowBand, colBand), cells.tileEnd(rowBand, colBand));
            }
        });
    }

    /** The workspace of the rows, or of the columns. */
    private static final class Side {
        final int size;
        final int[] index;
        private Factor sums = Factor.zeros(0, 0);

        private Factor padded = Factor.zeros(0, 0);
        private int paddedFrom;
        private double[] blocks = {};

        Side(int size, int[] index) {
            this.size = size;
            this.index = index;
        }

        Factor emptySums(int width) {
            if (sums.rank() == width) {
                Arrays.fill(sums.values(), 0);
            } else {
                sums = Factor.zeros(size, width);
            }
            return sums;
        }

        Factor padded(Factor factor) {
            if (factor.rank() != paddedFrom) {
                paddedFrom = factor.rank();
                padded = Factor.zeros(size, Cells.paddedWidth(paddedFrom));
            }
            factor.copyColumns(0, paddedFrom, padded, 0);
            return padded;
        }

        double[] emptyBlocks(int width) {
            long length = (long) size * width * width;
            if (blocks.length == length) {
                Arrays.fill(blocks, 0);
            } else {
                blocks = new double[Heap.arrayLength(length, "preconditioning " + size + " rows at this rank")];
            }
            return blocks;
        }
    }
}
