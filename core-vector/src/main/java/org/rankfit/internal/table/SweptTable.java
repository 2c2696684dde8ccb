package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.sweep.SweepPartition;

/** What a finished sweep says of the lines and cells of a table, or of one partition of it, in the user's units. */
final class SweptTable {
    /** A descent that takes over the noise's scales is given none further from 1 than this, or it would crawl. */
    private static final double WIDEST_NOISE = 10;

    final Folding folding;
    final SweptCells swept;

    /** The usual size of each line's left-out errors. A cell's is the product of its two. */
    final double[] rowScale;

    final double[] colScale;

    private final ScaledTable fit;
    private final SweepPartition partition;
    private final Columns columns;
    private final Cells cells;

    SweptTable(Axis rows, Axis cols, ScaledTable fit, SweepPartition partition) {
        this.fit = fit;
        this.partition = partition;
        columns = fit.spec.columns();
        cells = fit.table.cells();
        folding = new Folding(fit, partition);
        swept = new SweptCells(fit, partition.estimates(), folding.model(rows, cols));
        rowScale = partition.estimates().rowDeviations().clone();
        Arrays.setAll(rowScale, row -> rowScale[row] * fit.scaling.rowSpreads()[row]);
        colScale = bySlot(entry -> partition.estimates().colDeviations()[entry]);
    }

    /** Returns the relative size of each row's noise. */
    double[] rowNoise() {
        return tempered(partition.noise(true).deviations());
    }

    double[] colNoise() {
        double[] ofEntries = tempered(partition.noise(false).deviations());
        return IntStream.range(0, columns.size())
                .mapToDouble(slot -> ofEntries[columns.first(slot)])
                .toArray();
    }

    /** Returns the deviation of a new row's cell in each column, were the row known. Takes the noise's common level. */
    double[] colDeviations(double common) {
        float[] factors = partition.noise(false).values();
        return bySlot(entry -> Math.sqrt(common * factors[entry] + folding.cols.doubts()[entry]));
    }

    double width(int cell) {
        return rowScale[cells.row(cell)] * colScale[cells.col(cell)];
    }

    /** Returns a cell's left-out error over its {@link #width}. */
    double surprise(int cell) {
        return Sizes.clip(swept.error(cell, width(cell)), Double.MAX_VALUE);
    }

    double leftOutError(int cell) {
        return Math.sqrt(fit.table.weight(cell)) * error(cell, swept.leftOut(cell));
    }

    /** Returns the sum of the squares of the cells' errors, each in some unit. */
    double squares(double unit, Workers workers) {
        return workers.sumChunks(swept.size(), (from, to) -> {
            double sum = 0;
            for (int cell = from; cell < to; cell++) {
                double miss = error(cell, swept.expected(cell)) / unit;
                sum += miss * miss;
            }
            return sum;
        });
    }

    /** A matrix of outcomes is compared with probabilities. */
    double measured(int cell) {
        boolean ofOutcomes = columns.isShared() && columns.get(0).kind() == Kind.BINARY;
        return (ofOutcomes ? fit.encoding.values() : fit.table.values())[cell];
    }

    /** A category is right or wrong. */
    private double error(int cell, double expected) {
        double error = measured(cell) - expected;
        return columns.get(cells.col(cell)).kind() == Kind.CATEGORY ? Math.signum(error) : error;
    }

    /** Returns a size for each column, from that of its first entry on the model's scale. */
    private double[] bySlot(IntToDoubleFunction size) {
        return IntStream.range(0, columns.size())
                .map(columns::first)
                .mapToDouble(entry -> Math.max(
                        size.applyAsDouble(entry)
                                * fit.scaling.unit()
                                * fit.scaling.colSpreads()[entry],
                        Double.MIN_NORMAL))
                .toArray();
    }

    private static double[] tempered(double[] deviations) {
        return Arrays.stream(deviations)
                .map(scale -> Math.max(1 / WIDEST_NOISE, Math.min(scale, WIDEST_NOISE)))
                .toArray();
    }
}
