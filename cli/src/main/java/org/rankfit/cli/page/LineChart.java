package org.rankfit.cli.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Lines or scattered points on two axes. */
public final class LineChart implements Chart {

    private static final int PLOT_HEIGHT = 250;
    /** Lets a marker on the frame's edge show whole. */
    private static final int OVERHANG = 4;

    private final String title;
    private final Axis xAxis;
    private final Axis yAxis;
    private final List<Series> all = new ArrayList<>();

    public LineChart(String title, Axis xAxis, Axis yAxis) {
        this.title = title;
        this.xAxis = xAxis;
        this.yAxis = yAxis;
    }

    public LineChart add(Series series) {
        all.add(series);
        return this;
    }

    @Override
    public String svg() {
        Scale xScale = xAxis.scale(all.stream().flatMapToDouble(series -> Arrays.stream(series.x)));
        Scale yScale = yAxis.scale(all.stream()
                .flatMap(series -> Stream.of(series.y, series.low, series.high))
                .flatMapToDouble(Arrays::stream));
        Svg svg = new Svg();
        double top = drawLegend(svg) + 10;
        Frame frame = new Frame(Frame.leftBeside(yScale.labels()), top, Svg.WIDTH - 2 * Svg.MARGIN, top + PLOT_HEIGHT);
        frame.drawYAxis(svg, yScale, yAxis.label());
        frame.drawXAxis(svg, xScale, xAxis.label());
        svg.clipped(
                frame.left() - OVERHANG,
                top - OVERHANG,
                frame.width() + 2 * OVERHANG,
                frame.height() + 2 * OVERHANG,
                () -> all.forEach(series -> draw(svg, series, frame, xScale, yScale)));
        return svg.finish(title, frame.bottom() + Frame.X_AXIS_HEIGHT);
    }

    private double drawLegend(Svg svg) {
        Legend legend = new Legend(svg);
        for (Series series : all) {
            legend.add(series.name, (left, right, y) -> {
                stroke(svg, series, "M" + point(left, y) + "L" + point(right, y));
                if (series.marked()) {
                    mark(svg, series, (left + right) / 2, y);
                }
            });
        }
        return legend.bottom();
    }

    private void draw(Svg svg, Series series, Frame frame, Scale xScale, Scale yScale) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < series.x.length; i++) {
            if (!shows(series, i)) {
                continue;
            }
            double x = frame.x(xScale.fraction(series.x[i]));
            double y = frame.y(yScale.fraction(series.y[i]));
            path.append(shows(series, i - 1) ? 'L' : 'M').append(point(x, y));
            if (series.marked() || !(shows(series, i - 1) || shows(series, i + 1))) {
                mark(svg, series, x, y);
            }
            if (series.low.length > 0 && series.low[i] <= series.high[i]) {
                String from = point(x - 3, frame.y(yScale.clampedFraction(series.low[i])));
                String to = Svg.pixels(frame.y(yScale.clampedFraction(series.high[i])));
                svg.add("path", "d", "M" + from + "h6h-3V" + to + "h-3h6", "stroke", color(series), "fill", "none");
            }
        }
        stroke(svg, series, path.toString());
    }

    private boolean shows(Series series, int i) {
        return i >= 0 && i < series.x.length && xAxis.shows(series.x[i]) && yAxis.shows(series.y[i]);
    }

    private void stroke(Svg svg, Series series, String path) {
        if (series.joined) {
            String style = "fill:none;stroke-width:1.8;stroke-linejoin:round";
            String dashes = series.dashed ? ";stroke-dasharray:6 4" : "";
            svg.add("path", "d", path, "stroke", color(series), "style", style + dashes);
        }
    }

    private void mark(Svg svg, Series series, double x, double y) {
        svg.add("circle", "cx", x, "cy", y, "r", series.x.length > 200 ? 1.5 : 2.8, "fill", color(series));
    }

    private String color(Series series) {
        return Legend.color(series.color.orElse(all.indexOf(series)));
    }

    private static String point(double x, double y) {
        return Svg.pixels(x) + " " + Svg.pixels(y);
    }
}
