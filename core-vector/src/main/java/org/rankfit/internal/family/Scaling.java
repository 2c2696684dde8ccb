package org.rankfit.internal.family;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.recipe.Evidence;

/** What is done to a table before its low-rank part is fitted. */
public enum Scaling {
    PLAIN("plain"),
    OFFSETS("offsets"),
    ROWS("offsets, rows scaled"),
    COLUMNS("offsets, columns scaled");

    /** A constant series is given this share of the typical spread. */
    private static final double SMALLEST_SPREAD = 1e-6;

    /** Series with fewer values than this, on average, do not show their spreads. */
    private static final int SHORTEST = 8;

    private final String label;

    Scaling(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Returns the scalings with offsets that a table has enough cells for. */
    public static List<Scaling> suiting(Evidence evidence) {
        return Stream.of(OFFSETS, ROWS, COLUMNS)
                .filter(scaling -> scaling == OFFSETS || evidence.size() >= SHORTEST * (long) scaling.count(evidence))
                .toList();
    }

    /** Returns the frame that centres and scales by medians and MADs. */
    Frame frame(Evidence evidence) {
        Margin rows = Margin.neutral(evidence.operator().rows());
        Margin cols = Margin.neutral(evidence.operator().cols());
        if (this == PLAIN) {
            return new Frame(this, rows, cols);
        }
        double[] values = evidence.values();
        double[] centres = new double[count(evidence)];
        Arrays.fill(centres, Sizes.median(Sizes.sample(values.length, i -> values[i])));
        double[] spreads = this == OFFSETS ? rows.spread() : standardise(split(evidence), centres);
        return this == COLUMNS
                ? new Frame(this, rows, cols.standardised(centres, spreads))
                : new Frame(this, rows.standardised(centres, spreads), cols);
    }

    /** Sets the centres, and returns the spreads over the typical one. A short series gets less of its own. */
    private static double[] standardise(double[][] series, double[] centres) {
        double[] spreads = new double[series.length];
        for (int i = 0; i < series.length; i++) {
            if (series[i].length > 0) {
                double centre = Sizes.median(series[i]);
                double[] deviations =
                        Arrays.stream(series[i]).map(value -> value - centre).toArray();
                centres[i] = centre;
                spreads[i] = Sizes.max(deviations) == 0 ? 0 : Sizes.typical(deviations);
            }
        }
        double typical = Sizes.typical(spreads) / Sizes.DEVIATION_PER_MEDIAN;
        Arrays.setAll(
                spreads,
                i -> StrictMath.pow(
                        Math.max(spreads[i] / typical, SMALLEST_SPREAD), 1 - 1.0 / Math.max(series[i].length, 1)));
        return spreads;
    }

    private int count(Evidence evidence) {
        return this == COLUMNS
                ? evidence.operator().cols()
                : evidence.operator().rows();
    }

    private double[][] split(Evidence evidence) {
        Cells cells = evidence.cells();
        int[] lengths = this == ROWS ? cells.rowCounts() : cells.colCounts();
        double[][] series = Arrays.stream(lengths).mapToObj(double[]::new).toArray(double[][]::new);
        for (int cell = 0; cell < evidence.size(); cell++) {
            int index = this == ROWS ? cells.row(cell) : cells.col(cell);
            series[index][--lengths[index]] = evidence.values()[cell];
        }
        return series;
    }
}
