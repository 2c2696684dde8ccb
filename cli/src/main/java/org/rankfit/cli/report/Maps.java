package org.rankfit.cli.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.Outlier;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.HeatMap;
import org.rankfit.formats.Measurements;

/** The data, the estimate and the outliers as heat maps on one grid. Nothing larger than a picture is ever formed. */
public final class Maps {

    /** A row is then two pixels high, and a column one wide. */
    private static final int MOST_ROWS = 170;

    private static final int MOST_COLUMNS = 340;

    /** Up to here each row has its label, and keeps its place. */
    private static final int LABELLED_ROWS = 24;

    private static final int COLUMNS_OF_A_LEVEL = 32;
    private static final int NAMED_OUTLIERS = 5;

    /** The share of the estimate at either end that may lie beyond the colours. */
    private static final double EXTREMES = 0.002;

    /** Ends this close, for their size, differ by rounding. */
    private static final double FLAT = 1e-9;

    private static final String PLACE = "place in the column's range";

    private final Fit fit;
    private final List<Outlier> outliers;
    private final boolean probabilities;
    /** Present where the columns' units differ. A block is then one of its rows, since levels have no mean. */
    private final @Nullable ColumnRanges ranges;

    private final boolean sorted;
    private final Blocks rows;
    private final Blocks cols;
    private final double[] data;
    private final double[] estimate;

    /**
     * Takes the measured cells, of which a sensing problem has none, whether the fit predicts the chance of a 1, and whether its columns' units differ.
     */
    public Maps(Fit fit, @Nullable Measurements cells, boolean probabilities, boolean mixed) {
        this.fit = fit;
        this.probabilities = probabilities;
        ranges = mixed ? new ColumnRanges(fit) : null;
        outliers = fit.outliers();
        // Numbers, dates and serial ids have an order worth keeping. Names have none, and sorting shows the structure.
        sorted = fit.rows() > LABELLED_ROWS
                && fit.rowLabels().stream().noneMatch(label -> label.chars().anyMatch(Character::isDigit))
                && !fit.rowLabels().equals(fit.colLabels());
        rows = sorted
                ? Blocks.byLevel(fit.rowLabels(), MOST_ROWS, this::level)
                : Blocks.inOrder(fit.rowLabels(), MOST_ROWS);
        cols = Blocks.inOrder(fit.colLabels(), MOST_COLUMNS);
        estimate = blockEstimates();
        data = new double[estimate.length];
        Arrays.fill(data, Double.NaN);
        if (cells != null) {
            average(cells);
        }
    }

    public Chart data() {
        return values("Data", data).key(key("value"));
    }

    public Chart estimate() {
        return values("Estimate", estimate).key(key(probabilities ? "probability" : "value"));
    }

    /** Needs an outlier. Each block shows its most surprising one, and the colours end so soon that none is faint. */
    public Chart outliers() {
        double[] scores =
                Arrays.stream(data).map(mean -> Double.isNaN(mean) ? mean : 0).toArray();
        for (int i = outliers.size() - 1; i >= 0; i--) {
            Outlier outlier = outliers.get(i);
            scores[block(outlier.row(), outlier.col())] =
                    outlier.value() < outlier.expected() ? -outlier.score() : outlier.score();
        }
        double reach = Math.min(
                outliers.get(outliers.size() / 2).score(),
                2 * outliers.get(outliers.size() - 1).score());
        return labelled(HeatMap.diverging("Outliers", rows.count(), cols.count(), scores, reach))
                .key("score: below or above the estimate");
    }

    /** Returns what a reader of the maps must know. */
    public String remarks() {
        List<String> remarks = new ArrayList<>();
        if (sorted) {
            remarks.add("The rows are sorted by their mean estimate.");
        }
        int depth = Math.max(rows.depth(), cols.depth());
        if (ranges != null) {
            remarks.add(
                    "Each column has its own scale, which for a log column is of logs. A category's levels take the colours in turn.");
            if (rows.depth() > 1) {
                remarks.add(String.format(Locale.ROOT, "One row in up to %,d is drawn.", rows.depth()));
            }
        } else if (depth > 1) {
            String sample = depth > Blocks.MOST_SAMPLES ? ", or in the estimate of a sample of them" : "";
            remarks.add(String.format(
                    Locale.ROOT,
                    "A point is the mean of a block of up to %,d × %,d cells%s.",
                    rows.depth(),
                    cols.depth(),
                    sample));
        }
        if (!outliers.isEmpty() && outliers.get(0).row() >= 0) {
            remarks.add("Rows named in orange hold the most surprising outliers.");
        }
        return String.join(" ", remarks);
    }

    /** Says what a point is, lest a block's mean be taken for the cell whose labels it has. */
    private String key(String quantity) {
        return ranges != null
                ? PLACE
                : rows.depth() > 1 || cols.depth() > 1 ? "mean " + quantity + " of a block" : quantity;
    }

    private double level(int row) {
        return Blocks.spread(fit.cols(), COLUMNS_OF_A_LEVEL)
                .mapToDouble(col -> drawn(col, fit.predict(row, col)) / COLUMNS_OF_A_LEVEL)
                .sum();
    }

    private double[] blockEstimates() {
        int[][] rowSamples = IntStream.range(0, rows.count())
                .mapToObj(block -> ranges == null ? rows.samples(block) : new int[] {rows.first(block)})
                .toArray(int[][]::new);
        int[][] colSamples =
                IntStream.range(0, cols.count()).mapToObj(cols::samples).toArray(int[][]::new);
        double[] means = new double[rows.count() * cols.count()];
        for (int block = 0; block < means.length; block++) {
            int[] itsRows = rowSamples[block / cols.count()];
            int[] itsCols = colSamples[block % cols.count()];
            for (int row : itsRows) {
                for (int col : itsCols) {
                    means[block] += drawn(col, fit.predict(row, col)) / (itsRows.length * itsCols.length);
                }
            }
        }
        return means;
    }

    /** A running mean, since a sum of huge values would overflow. A "no" of −1 is drawn as 0. */
    private void average(Measurements cells) {
        int[] counts = new int[data.length];
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.rowIndex()[i];
            if (ranges != null && row != rows.first(rows.of(row))) {
                continue;
            }
            int block = block(row, cells.colIndex()[i]);
            double value =
                    drawn(cells.colIndex()[i], probabilities ? Math.max(cells.values()[i], 0) : cells.values()[i]);
            int count = ++counts[block];
            data[block] = count == 1 ? value : data[block] + (value / count - data[block] / count);
        }
    }

    private double drawn(int col, double value) {
        return ranges == null ? value : ranges.place(col, value);
    }

    private int block(int row, int col) {
        return rows.of(row) * cols.count() + cols.of(col);
    }

    /** The colours span the estimate and the middle half of the data, so that outliers do not use them up. */
    private HeatMap values(String title, double[] values) {
        HeatMap map = labelled(HeatMap.sequential(title, rows.count(), cols.count(), values));
        if (probabilities || ranges != null) {
            return map.range(0, 1);
        }
        DoubleSummaryStatistics span = DoubleStream.concat(inner(estimate, EXTREMES), inner(data, 0.25))
                .summaryStatistics();
        return span.getMax() - span.getMin() > FLAT * Math.abs(span.getMax())
                ? map.range(span.getMin(), span.getMax())
                : map;
    }

    private static DoubleStream inner(double[] values, double shareAtEachEnd) {
        double[] rising =
                Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
        int cut = (int) (shareAtEachEnd * rising.length);
        return Arrays.stream(rising, cut, rising.length - cut);
    }

    /** The rows of the first outliers are named, so that no outlier is taken for a neighbour's. */
    private HeatMap labelled(HeatMap map) {
        List<String> labels = new ArrayList<>(rows.labels());
        List<Integer> notable = new ArrayList<>();
        for (Outlier outlier : outliers.subList(0, Math.min(NAMED_OUTLIERS, outliers.size()))) {
            if (outlier.row() >= 0 && !notable.contains(rows.of(outlier.row()))) {
                notable.add(rows.of(outlier.row()));
                labels.set(rows.of(outlier.row()), fit.rowLabels().get(outlier.row()));
            }
        }
        return map.rows("", labels).notable(notable).columns("", cols.labels());
    }
}
