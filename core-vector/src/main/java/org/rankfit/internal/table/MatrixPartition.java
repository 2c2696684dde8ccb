package org.rankfit.internal.table;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Residuals;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.partitions.Both;
import org.rankfit.internal.partitions.Roster;
import org.rankfit.internal.partitions.Sample;
import org.rankfit.internal.partitions.Sum;
import org.rankfit.internal.partitions.Totals;
import org.rankfit.internal.sweep.Observations;
import org.rankfit.internal.sweep.SweepCells;
import org.rankfit.internal.sweep.SweepPartition;

/** One partition of a matrix on its way through the sweep, as {@link TableFit} is for a whole table. */
public final class MatrixPartition implements Serializable {
    private final MatrixSpec spec;
    private final Part part;
    private final Scaling scaling;
    private final SweepCells sweepCells;

    /**
     * Some rows of a matrix with all their cells.
     *
     * @param sample the cells of the sweep's sample, in the rising order of their {@code lots}
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Part(
            Cells cells, double[] values, Roster rows, Roster cols, int[] sample, long[] lots, boolean isWhole)
            implements Serializable {}

    /** A finished partition's own lines, what it says of its cells, and its part of the sums. */
    public record Finished(FittedLines rows, FittedLines cols, Residuals residuals, Sums sums) {}

    /**
     * What the model's account is made from.
     *
     * @param errors the sampled cells' left-out errors, widths, surprises and rarities
     * @param spreads the rows' summed variance in each column of their factor
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Sums(
            Both<Totals> lines, Both<Totals> grams, Sample errors, Totals spreads, double squares, double[] precisions)
            implements Sum<Sums> {

        @Override
        public Sums plus(Sums other) {
            return new Sums(
                    lines.plus(other.lines),
                    grams.plus(other.grams),
                    errors.plus(other.errors),
                    spreads.plus(other.spreads),
                    squares + other.squares,
                    precisions);
        }
    }

    /** Takes each column's {@linkplain MatrixSpec#summary summary}, if the spec reads them. */
    public MatrixPartition(MatrixSpec spec, Part part, double[][] summaries) {
        this.spec = spec;
        this.part = part;
        ScaledTable scaled = scaled(encoding -> Scaling.ofPart(spec, encoding, summaries));
        scaling = scaled.scaling;
        Observations observations = scaled.observations();
        int[] positions = observations.positions();
        int[] starts = Arrays.stream(part.sample).map(cell -> positions[cell]).toArray();
        sweepCells = new SweepCells(
                observations,
                part.rows,
                part.cols,
                new SweepCells.Runs(starts, 1, part.lots),
                spec.isOfCounts()
                        ? Arrays.stream(summaries).mapToDouble(each -> each[0]).toArray()
                        : null,
                part.isWhole);
    }

    public Part part() {
        return part;
    }

    public SweepCells sweepCells() {
        return sweepCells;
    }

    /** Takes this partition of a sweep that has ended, and the common level of its noise. */
    public Finished finish(SweepPartition partition, double common, Machine machine) {
        Cells cells = part.cells;
        SweptTable table = new SweptTable(
                Axis.full(cells.rows()), Axis.full(cells.cols()), scaled(encoding -> scaling), partition);
        Model model = table.swept.model();
        FittedLines rows = new FittedLines(
                model.rows().slots(), part.rows.counts(), table.rowNoise(), table.rowScale, new double[cells.rows()]);
        FittedLines cols = new FittedLines(
                        model.cols().slots(),
                        part.cols.counts(),
                        table.colNoise(),
                        table.colScale,
                        table.colDeviations(common))
                .first(part.cols.owned());
        Sums sums = new Sums(
                new Both<>(rows.sums(), cols.sums()),
                new Both<>(gram(rows.factor(), machine), gram(cols.factor(), machine)),
                new Sample(
                        part.lots,
                        sampled(table::leftOutError),
                        sampled(table::width),
                        sampled(table::surprise),
                        sampled(table.swept::surprise)),
                new Totals(Arrays.stream(table.folding.rowSpread())
                        .map(spread -> spread * spread * cells.rows())
                        .toArray()),
                table.squares(spec.errorUnit, machine.workers()),
                table.folding.precisions());
        return new Finished(rows, cols, table.swept, sums);
    }

    private ScaledTable scaled(Function<Encoding, Scaling> scalingOf) {
        return new ScaledTable(new Table(part.cells, part.values, null, 1), spec.of(part.cells.cols()), scalingOf);
    }

    private double[] sampled(IntToDoubleFunction field) {
        return Arrays.stream(part.sample).mapToDouble(field).toArray();
    }

    private static Totals gram(Factor factor, Machine machine) {
        return new Totals(factor.gram(machine.kernels()).values());
    }
}
