package org.rankfit.bench.figure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Series;
import org.rankfit.cli.page.Text;

/** A line chart as an SVG file. The common Java chart libraries write SVG only through LGPL or GPL code. */
public final class SvgFigure {

    private static final int WIDTH = 560;
    private static final int PLOT_HEIGHT = 250;
    private static final int MARGIN = 14;
    private static final int LINE_HEIGHT = 18;
    private static final int RIGHT = WIDTH - 2 * MARGIN;

    /** The mean advance of a 12-pixel sans-serif letter, on the generous side, as no font is at hand to ask. */
    private static final double LETTER_WIDTH = 6.6;

    private final LineChart chart;
    private final Scale xScale;
    private final Scale yScale;
    private final StringBuilder shapes = new StringBuilder();
    private final double left;
    private final double bottom;

    private SvgFigure(LineChart chart) {
        this.chart = chart;
        xScale = Scale.of(chart.x(), chart.series().stream().flatMapToDouble(series -> Arrays.stream(series.x())));
        yScale = Scale.of(chart.y(), chart.series().stream().flatMapToDouble(SvgFigure::heights));
        left = MARGIN + 22 + widthOfLongest(yScale.labels());
        bottom = drawLegend() + LINE_HEIGHT + PLOT_HEIGHT;
    }

    public static void write(LineChart chart, Path file) throws IOException {
        Files.writeString(file, new SvgFigure(chart).svg());
    }

    private String svg() {
        drawAxes();
        chart.series().forEach(this::draw);
        return format("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$.0f" viewBox="0 0 %1$d %2$.0f" \
                role="img" font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif" font-size="12" \
                fill="#1f2933">
                <title>%3$s</title>
                <rect width="100%%" height="100%%" fill="#fff"/>
                <text x="%4$d" y="22" font-size="13" font-weight="600">%3$s</text>
                %5$s</svg>
                """, WIDTH, bottom + 48, Text.escape(chart.title()), MARGIN, shapes);
    }

    /** The names flow in rows under the title. Returns the height of the last. */
    private double drawLegend() {
        double x = WIDTH;
        double y = 25;
        for (Series series : chart.series()) {
            if (series.name().isEmpty()) {
                continue;
            }
            double width = 27 + widthOfLongest(List.of(series.name()));
            if (x + width > WIDTH - MARGIN) {
                x = MARGIN;
                y += LINE_HEIGHT;
            }
            stroke(series, "M" + point(x, y) + "h22");
            if (series.isMarked()) {
                mark(series, x + 11, y);
            }
            text(x + 27, y, "start", series.name());
            x += width + 12;
        }
        return y;
    }

    private void drawAxes() {
        List<String> labels = xScale.labels();
        int stride = (int) Math.ceil((labels.size() - 1) * (widthOfLongest(labels) + 4) / (RIGHT - left));
        for (int i = 0; i < labels.size(); i++) {
            double x = x(xScale.ticks().get(i));
            path("M" + point(x, bottom) + "v-" + PLOT_HEIGHT, "#e4e7eb", "");
            text(x, bottom + 12, "middle", i % stride == 0 ? labels.get(i) : "");
        }
        for (double tick : yScale.ticks()) {
            path("M" + point(left, y(tick)) + "H" + RIGHT, "#e4e7eb", "");
            text(left - 6, y(tick), "end", Text.number(tick, 12));
        }
        text((left + RIGHT) / 2, bottom + 32, "middle", chart.x().label());
        shapes.append("<g transform=\"rotate(-90)\">");
        text(PLOT_HEIGHT / 2.0 - bottom, MARGIN + 4, "middle", chart.y().label());
        shapes.append("</g>\n");
    }

    private void draw(Series series) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < series.x().length; i++) {
            if (!shows(series, i)) {
                continue;
            }
            double x = x(series.x()[i]);
            double value = series.y()[i];
            line.append(shows(series, i - 1) ? 'L' : 'M').append(point(x, y(value)));
            if (series.isMarked() || !(shows(series, i - 1) || shows(series, i + 1))) {
                mark(series, x, y(value));
            }
            double error = series.errors()[i];
            if (error > 0) {
                path(
                        format("M%sh6h-3V%.1fh-3h6", point(x - 3, y(value - error)), y(value + error)),
                        series.color(),
                        "");
            }
        }
        stroke(series, line.toString());
    }

    private boolean shows(Series series, int i) {
        return i >= 0
                && i < series.x().length
                && chart.x().shows(series.x()[i])
                && chart.y().shows(series.y()[i]);
    }

    private double x(double value) {
        return left + xScale.fraction(value) * (RIGHT - left);
    }

    private double y(double value) {
        return bottom - yScale.fraction(value) * PLOT_HEIGHT;
    }

    private void stroke(Series series, String line) {
        if (series.isJoined()) {
            String dashes = series.isDashed() ? ";stroke-dasharray:6 4" : "";
            path(line, series.color(), ";stroke-width:1.8;stroke-linejoin:round" + dashes);
        }
    }

    private void path(String line, String color, String style) {
        shapes.append("<path d=\"" + line + "\" stroke=\"" + color + "\" style=\"fill:none" + style + "\"/>\n");
    }

    private void mark(Series series, double x, double y) {
        shapes.append(format("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.8\" fill=\"%s\"/>\n", x, y, series.color()));
    }

    /** Text centred on y, whose "start", "middle" or "end" lies at x. */
    private void text(double x, double y, String anchor, String text) {
        shapes.append(format(
                "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n", x, y + 4, anchor, Text.escape(text)));
    }

    /** The values and the ends of their error bars. */
    private static DoubleStream heights(Series series) {
        return IntStream.range(0, series.y().length).boxed().flatMapToDouble(i -> {
            double y = series.y()[i];
            return DoubleStream.of(y, y - series.errors()[i], y + series.errors()[i]);
        });
    }

    private static double widthOfLongest(List<String> texts) {
        return LETTER_WIDTH * texts.stream().mapToInt(String::length).max().orElse(0);
    }

    private static String point(double x, double y) {
        return format("%.1f %.1f", x, y);
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are no dependency.
    private static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
