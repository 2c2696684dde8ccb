package org.rankfit.cli.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Horizontal bars in groups, one bar of each series to a group, each labelled with its value. */
public final class BarChart implements Chart {

    private static final int BAR_HEIGHT = 14;
    private static final int GROUP_GAP = 10;
    private static final int LONGEST_LABEL = 36;

    @SuppressWarnings("ArrayRecordComponent") // Private copies, told apart by identity.
    private record Bars(String name, double[] values, double[] errors) {}

    private record Reference(String name, double value) {}

    private final String title;
    private final Axis axis;
    private final List<String> groups;
    private final List<Bars> all = new ArrayList<>();
    private final List<Reference> references = new ArrayList<>();
    private double baseline;

    public BarChart(String title, Axis axis, List<String> groups) {
        this.title = title;
        this.axis = axis;
        this.groups =
                groups.stream().map(group -> Text.shorten(group, LONGEST_LABEL)).toList();
    }

    /** Adds a bar to each group, or none where the value is NaN. An empty name stays out of the legend. */
    public BarChart add(String name, double[] values) {
        return add(name, values, new double[values.length]);
    }

    /** Adds bars with whiskers that reach so far to either side. */
    public BarChart add(String name, double[] values, double[] errors) {
        if (values.length != groups.size() || errors.length != groups.size()) {
            throw new IllegalArgumentException("'" + name + "' needs a value for each of " + groups.size() + " groups");
        }
        all.add(new Bars(name, values.clone(), errors.clone()));
        return this;
    }

    /** Adds a dashed line across the bars, such as a target. */
    public BarChart reference(String name, double value) {
        references.add(new Reference(name, value));
        return this;
    }

    /** Adds a dashed line from which the bars grow, to either side. */
    public BarChart baseline(String name, double value) {
        baseline = value;
        return reference(name, value);
    }

    @Override
    public String svg() {
        Svg svg = new Svg();
        double top = drawLegend(svg) + 6;
        double height = IntStream.range(0, groups.size()).map(this::heightOf).sum();
        Frame frame = new Frame(Svg.MARGIN + Svg.widthOfLongest(groups) + 8, top, Svg.WIDTH - 56, top + height);
        // The zero keeps the origin on a linear axis, and the halves give the shortest bar a length on a log axis.
        Scale scale = axis.scale(Stream.of(
                        DoubleStream.of(0),
                        all.stream().flatMapToDouble(bars -> Arrays.stream(bars.values)),
                        references.stream().mapToDouble(Reference::value))
                .flatMapToDouble(values -> values.flatMap(value -> DoubleStream.of(value, value / 2))));
        frame.drawXAxis(svg, scale, axis.label());
        for (Reference reference : references) {
            if (scale.holds(reference.value)) {
                dash(svg, frame.x(scale.fraction(reference.value)), top, frame.bottom());
            }
        }
        for (int group = 0; group < groups.size(); group++) {
            drawGroup(svg, group, new Frame(frame.left(), top, frame.right(), top + heightOf(group)), scale);
            top += heightOf(group);
        }
        return svg.finish(title, frame.bottom() + Frame.X_AXIS_HEIGHT);
    }

    private int heightOf(int group) {
        long bars = all.stream().filter(each -> axis.shows(each.values[group])).count();
        return GROUP_GAP + BAR_HEIGHT * (int) Math.max(1, bars);
    }

    private double drawLegend(Svg svg) {
        Legend legend = new Legend(svg);
        for (Bars bars : all) {
            legend.add(bars.name, (left, right, y) -> svg.box(left, y - 5, right - left, 10, color(bars)));
        }
        for (Reference reference : references) {
            legend.add(reference.name, (left, right, y) -> dash(svg, right - 4, y - 7, y + 7));
        }
        return legend.bottom();
    }

    private void drawGroup(Svg svg, int group, Frame frame, Scale scale) {
        svg.text(frame.left() - 8, frame.y(0.5), "end", Svg.INK, groups.get(group));
        double origin = frame.x(scale.clampedFraction(baseline));
        double y = frame.top() + (GROUP_GAP + BAR_HEIGHT) / 2.0;
        for (Bars bars : all) {
            double value = bars.values[group];
            if (!axis.shows(value)) {
                continue;
            }
            double tip = frame.x(scale.clampedFraction(value));
            double end = Math.max(origin, tip);
            svg.box(
                    Math.min(origin, tip),
                    y - BAR_HEIGHT / 2.0 + 1,
                    Math.abs(tip - origin),
                    BAR_HEIGHT - 2,
                    color(bars));
            if (bars.errors[group] > 0) {
                double far = frame.x(scale.clampedFraction(value + bars.errors[group]));
                svg.line(frame.x(scale.clampedFraction(value - bars.errors[group])), y, far, y, Svg.INK);
                end = Math.max(end, far);
            }
            svg.text(end + 4, y, "start", Svg.INK, Text.number(value));
            y += BAR_HEIGHT;
        }
    }

    private String color(Bars bars) {
        return Legend.color(all.indexOf(bars));
    }

    private static void dash(Svg svg, double x, double top, double bottom) {
        svg.add("line", "x1", x, "y1", top, "x2", x, "y2", bottom, "stroke", Svg.MUTED, "stroke-dasharray", "4 3");
    }
}
