package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Curvature;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.neighbours.Neighbours;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.sweep.MemoryEstimate;

/** Hands a narrow table's left-out estimates to its {@link Neighbours}, and keeps what they add at the gaps. */
final class Curves {
    /** In fewer rows the nearest ones are a large part of the table, and in more columns no row is near another. */
    private static final int FEWEST_ROWS = 150;

    private static final int MOST_ENTRIES = 48;

    /** Rows with more gaps than this share are hard to compare. */
    private static final double MOST_GAPS = 0.6;

    /** A cell this many standard deviations out is not passed on to other rows. */
    private static final double GROSS = 12;

    private static final int ROWS_PER_TASK = 256;

    private Curves() {}

    /** Returns whether a table has the shape that neighbours need. */
    static boolean serve(Cells cells) {
        return cells.rows() >= FEWEST_ROWS
                && cells.cols() <= MOST_ENTRIES
                && cells.measurements() >= (1 - MOST_GAPS) * ((long) cells.rows() * cells.cols());
    }

    static Optional<Curvature> learn(TableFit fit, SweptCells swept, Machine machine, long seed) {
        Cells cells = fit.encoding.cells();
        int width = cells.cols();
        long size = (long) cells.rows() * width;
        if (!serve(cells)) {
            return Optional.empty();
        }
        Heap.require(
                (double) MemoryEstimate.CELL * cells.measurements() + 3.0 * Double.BYTES * size,
                "comparing " + Figures.count(cells.rows(), "row"));
        double[] values = new double[Heap.arrayLength(size, "the table")];
        double[] linear = new double[values.length];
        Arrays.fill(values, Double.NaN);
        Model model = swept.model();
        for (int row = 0; row < cells.rows(); row++) {
            for (int entry = 0; entry < width; entry++) {
                linear[row * width + entry] = model.rows().slots().rowDot(row, model.entries(), entry);
            }
        }
        for (int cell = 0; cell < cells.measurements(); cell++) {
            int at = cells.row(cell) * width + cells.col(cell);
            linear[at] = swept.leftOutEntry(cell);
            boolean gross = fit.kind(cells.col(cell)).isReal() && Math.abs(swept.rarity(cell)) > GROSS;
            values[at] = gross ? Double.NaN : fit.encoding.values()[cell];
        }
        double[] centres = new double[width];
        double[] spreads = new double[width];
        Arrays.setAll(centres, entry -> column(values, entry, width).average().orElse(0));
        Arrays.setAll(
                spreads,
                entry -> Sizes.rms(DoubleStream.concat(
                                column(values, entry, width).map(value -> value - centres[entry]), DoubleStream.of(0))
                        .toArray()));
        Arrays.setAll(spreads, entry -> spreads[entry] > 0 && Double.isFinite(spreads[entry]) ? spreads[entry] : 1);
        for (int at = 0; at < values.length; at += width) {
            double[] row = Arrays.copyOfRange(linear, at, at + width);
            model.throughLinks(row);
            for (int entry = 0; entry < width; entry++) {
                values[at + entry] = (values[at + entry] - centres[entry]) / spreads[entry];
                linear[at + entry] = Sizes.clip((row[entry] - centres[entry]) / spreads[entry], Float.MAX_VALUE);
            }
        }
        return Neighbours.learn(values, linear, fit.encoding.slots(), machine, seed)
                .map(neighbours -> new Curvature(
                        neighbours,
                        centres,
                        spreads,
                        corrections(neighbours, values, linear, machine).scaleColumns(entry -> spreads[entry])));
    }

    /** The corrections take the linear estimates' place. */
    private static Factor corrections(Neighbours neighbours, double[] values, double[] linear, Machine machine) {
        int width = neighbours.cols();
        Factor corrections = Factor.of(linear, linear.length / width, width);
        machine.workers().forParts(corrections.rows(), ROWS_PER_TASK, (from, to) -> {
            for (int row = from; row < to; row++) {
                double[] own = Arrays.copyOfRange(values, row * width, (row + 1) * width);
                System.arraycopy(neighbours.corrections(own, corrections.row(row)), 0, linear, row * width, width);
            }
        });
        return corrections;
    }

    private static DoubleStream column(double[] values, int entry, int width) {
        return IntStream.range(0, values.length / width)
                .mapToDouble(row -> values[row * width + entry])
                .filter(value -> !Double.isNaN(value));
    }
}
