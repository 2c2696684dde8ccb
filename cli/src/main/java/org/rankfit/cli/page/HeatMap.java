package org.rankfit.cli.page;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A row-major table of values as colours, its first row on top. NaN is a grey gap. */
public final class HeatMap implements Chart {

    private static final int MOST_HEIGHT = 340;
    private static final int MOST_CELL_HEIGHT = 40;
    private static final int LONGEST_LABEL = 18;
    private static final int LABEL_HEIGHT = 15;
    private static final int KEY_WIDTH = 14;
    private static final int KEY_STEPS = 64;
    /** Above this many cells a picture is smaller than a rectangle for each. */
    private static final int MOST_RECTANGLES = 400;

    private final String title;
    private final Raster values;
    private final Ramp ramp;
    private String rowTitle = "";
    private String columnTitle = "";
    private String keyTitle = "";
    private List<String> rowLabels = List.of();
    private List<String> columnLabels = List.of();
    private List<Integer> notableRows = List.of();
    private double min = Double.NaN;
    private double max = Double.NaN;

    private HeatMap(String title, Raster values, Ramp ramp) {
        this.title = title;
        this.values = values;
        this.ramp = ramp;
    }

    /** From dark for the least value to light for the greatest. The array is read when the map is drawn. */
    public static HeatMap sequential(String title, int rows, int cols, double[] values) {
        return new HeatMap(title, new Raster(rows, cols, values), Ramp.SEQUENTIAL);
    }

    /** Blue below zero, white at zero, red above. The array is read when the map is drawn. */
    public static HeatMap diverging(String title, int rows, int cols, double[] values) {
        return new HeatMap(title, new Raster(rows, cols, values), Ramp.DIVERGING);
    }

    /** Names the rows, with a label for each or for none. As many labels are drawn as fit. */
    public HeatMap rows(String title, List<String> labels) {
        rowTitle = title;
        rowLabels = shortened(labels, values.rows());
        return this;
    }

    /** Where not every row's label fits, these come first, and stand out. */
    public HeatMap notable(List<Integer> rows) {
        notableRows = List.copyOf(rows);
        return this;
    }

    /** Names the columns, with a label for each or for none. */
    public HeatMap columns(String title, List<String> labels) {
        columnTitle = title;
        columnLabels = shortened(labels, values.cols());
        return this;
    }

    /** Says what the colours measure. */
    public HeatMap key(String title) {
        keyTitle = title;
        return this;
    }

    /** Fixes the values of the two extreme colours, which values beyond them take too. NaN leaves one to the data. */
    public HeatMap range(double min, double max) {
        this.min = min;
        this.max = max;
        return this;
    }

    @Override
    public String svg() {
        Svg svg = new Svg();
        Raster shown = values.reduced(ramp == Ramp.DIVERGING);
        Scale scale = scale(shown);
        double height = Math.max(120, Math.min(MOST_HEIGHT, MOST_CELL_HEIGHT * (double) values.rows()));
        double keyLeft = Svg.WIDTH - Frame.leftBeside(scale.labels()) - KEY_WIDTH;
        List<Integer> labelled = labelledRows(height);
        Frame frame = new Frame(
                Frame.leftBeside(labelled.stream().map(rowLabels::get).toList()),
                Svg.TOP + 6,
                keyLeft - 16,
                Svg.TOP + 6 + height);
        drawCells(svg, shown, frame, scale);
        drawLabels(svg, frame, labelled);
        drawKey(svg, new Frame(keyLeft, frame.top(), keyLeft + KEY_WIDTH, frame.bottom()), scale);
        return svg.finish(title, frame.bottom() + Frame.X_AXIS_HEIGHT);
    }

    private Scale scale(Raster shown) {
        DoubleSummaryStatistics seen = shown.finite().summaryStatistics();
        double reach = ramp == Ramp.DIVERGING ? Math.max(seen.getMax(), -seen.getMin()) : Double.NaN;
        return Axis.linear(keyTitle)
                .range(min, max)
                .scale(DoubleStream.of(seen.getMin(), seen.getMax(), -reach, reach));
    }

    private void drawCells(Svg svg, Raster shown, Frame frame, Scale scale) {
        if (shown.rows() * shown.cols() > MOST_RECTANGLES) {
            svg.picture(frame, shown.png(value -> ramp.rgb(value, scale)));
            return;
        }
        double width = frame.width() / shown.cols();
        double height = frame.height() / shown.rows();
        for (int row = 0; row < shown.rows(); row++) {
            for (int col = 0; col < shown.cols(); col++) {
                double value = shown.get(row, col);
                int rgb = ramp.rgb(value, scale);
                double x = frame.left() + col * width;
                double y = frame.top() + row * height;
                svg.box(x, y, width - 0.5, height - 0.5, Ramp.hex(rgb));
                String figure = Text.number(value, 2);
                if (width > Svg.widthOf("0.000") && width > Svg.widthOf(figure) && height >= Svg.LINE_HEIGHT) {
                    svg.text(x + width / 2, y + height / 2, "middle", Ramp.isDark(rgb) ? "#fff" : Svg.INK, figure);
                }
            }
        }
    }

    private List<Integer> labelledRows(double height) {
        int stride = (int) Math.ceil(rowLabels.size() * LABEL_HEIGHT / height);
        TreeSet<Integer> taken = new TreeSet<>();
        Stream.concat(notableRows.stream(), IntStream.range(0, rowLabels.size()).boxed())
                .forEach(row -> {
                    if (taken.subSet(row - stride + 1, row + stride).isEmpty()) {
                        taken.add(row);
                    }
                });
        return List.copyOf(taken);
    }

    private void drawLabels(Svg svg, Frame frame, List<Integer> labelled) {
        for (int row : labelled) {
            String color = notableRows.contains(row) ? Legend.color(1) : Svg.MUTED;
            svg.text(frame.left() - 6, frame.y(1 - (row + 0.5) / values.rows()), "end", color, rowLabels.get(row));
        }
        int colStride = (int) Math.ceil(columnLabels.size() * (Svg.widthOfLongest(columnLabels) + 8) / frame.width());
        for (int col = 0; col < columnLabels.size(); col += colStride) {
            double x = frame.x((col + 0.5) / values.cols());
            svg.text(x, frame.bottom() + 12, "middle", Svg.MUTED, columnLabels.get(col));
        }
        frame.drawXTitle(svg, columnTitle);
        frame.drawYTitle(svg, rowTitle);
    }

    private void drawKey(Svg svg, Frame key, Scale scale) {
        // Each step reaches down to the key's foot, under the next, so that no seam shows between them.
        for (double step = KEY_STEPS; step > 0; step--) {
            double top = key.y(step / KEY_STEPS);
            svg.box(key.left(), top, key.width(), key.bottom() - top, Ramp.hex(ramp.rgb((step - 0.5) / KEY_STEPS)));
        }
        List<String> labels = scale.labels();
        for (int i = 0; i < labels.size(); i++) {
            svg.text(key.right() + 5, key.y(scale.fraction(scale.ticks().get(i))), "start", Svg.MUTED, labels.get(i));
        }
        svg.verticalText(Svg.WIDTH - Svg.MARGIN - 4, key.y(0.5), keyTitle);
    }

    private static List<String> shortened(List<String> labels, int count) {
        if (!labels.isEmpty() && labels.size() != count) {
            throw new IllegalArgumentException("there are " + labels.size() + " labels for " + count + " places");
        }
        return labels.stream().map(label -> Text.shorten(label, LONGEST_LABEL)).toList();
    }
}
