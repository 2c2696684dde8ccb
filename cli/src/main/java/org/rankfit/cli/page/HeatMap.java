package org.rankfit.cli.page;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/**
 * A row-major table of values as colours, its first row on top. NaN is a grey gap. {@code map.js} draws it, with no
 * more cells than a map has pixels.
 */
public final class HeatMap implements Chart {

    /** Values are rounded to at most this share of the colours' range, which is finer than the eye. */
    private static final double RESOLUTION = 1e-3;

    private final String title;
    private final String ramp;
    private final int rows;
    private final int cols;
    private final double[] values;
    private Map<String, ?> rowAxis;
    private Map<String, ?> columnAxis;
    private List<Integer> notableRows = List.of();
    private String keyTitle = "";
    private double min;
    private double max;

    private HeatMap(String title, String ramp, int rows, int cols, double[] values) {
        if (rows < 1 || cols < 1 || (long) rows * cols != values.length) {
            throw new IllegalArgumentException(
                    values.length + " values do not fill " + rows + " by " + cols + " cells");
        }
        this.title = title;
        this.ramp = ramp;
        this.rows = rows;
        this.cols = cols;
        this.values = values;
        rowAxis = axis("", List.of(), rows);
        columnAxis = axis("", List.of(), cols);
    }

    /** From dark for the least value to light for the greatest. */
    public static HeatMap sequential(String title, int rows, int cols, double[] values) {
        DoubleSummaryStatistics seen =
                Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
        return new HeatMap(title, "sequential", rows, cols, values).range(seen.getMin(), seen.getMax());
    }

    /** White at zero, and fully blue or red from so far below or above it. */
    public static HeatMap diverging(String title, int rows, int cols, double[] values, double reach) {
        return new HeatMap(title, "diverging", rows, cols, values).range(-reach, reach);
    }

    /** Names the rows, with a label for each or for none. As many labels are drawn as fit. */
    public HeatMap rows(String title, List<String> labels) {
        rowAxis = axis(title, labels, rows);
        return this;
    }

    /** Where not every row's label fits, these come first, and stand out. */
    public HeatMap notable(List<Integer> rows) {
        notableRows = List.copyOf(rows);
        return this;
    }

    /** Names the columns, with a label for each or for none. */
    public HeatMap columns(String title, List<String> labels) {
        columnAxis = axis(title, labels, cols);
        return this;
    }

    /** Says what the colours measure. */
    public HeatMap key(String title) {
        keyTitle = title;
        return this;
    }

    /** Fixes the values of the two extreme colours, which values beyond them take too. */
    public HeatMap range(double min, double max) {
        this.min = min;
        this.max = max;
        return this;
    }

    @Override
    public String html() {
        double quantum = Packed.decimalBelow(RESOLUTION * (max > min ? max - min : Math.abs(max)));
        return Description.chart(
                "map",
                title,
                Map.of(
                        "rows", rowAxis,
                        "cols", columnAxis,
                        "notable", notableRows,
                        "key", Map.of("title", keyTitle, "ramp", ramp, "min", min, "max", max),
                        "values", new Packed().add(values, quantum).base64()));
    }

    private static Map<String, ?> axis(String title, List<String> labels, int count) {
        if (!labels.isEmpty() && labels.size() != count) {
            throw new IllegalArgumentException("there are " + labels.size() + " labels for " + count + " places");
        }
        return Map.of("title", title, "labels", List.copyOf(labels), "count", count);
    }
}
