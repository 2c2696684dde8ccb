package org.rankfit.bench.figure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.Series;
import org.rankfit.cli.page.Text;

/** Horizontal bars in groups, one bar of each series to a group, each labelled with its value. Plain HTML. */
public final class BarChart implements Chart {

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
        this.groups = List.copyOf(groups);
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
    public String html() {
        // The zero keeps the origin on a linear axis, and the halves give the shortest bar a length on a log axis.
        Scale scale = Scale.of(
                axis,
                Stream.of(
                                DoubleStream.of(0),
                                all.stream().flatMapToDouble(bars -> Arrays.stream(bars.values)),
                                references.stream().mapToDouble(Reference::value))
                        .flatMapToDouble(values -> values.flatMap(value -> DoubleStream.of(value, value / 2))));
        StringBuilder html = new StringBuilder("<div class=\"chart\"><h3>" + Text.escape(title) + "</h3>" + legend());
        html.append("<div style=\"display:grid;grid-template-columns:auto 1fr;gap:0 8px;padding-right:56px\">");
        for (int group = 0; group < groups.size(); group++) {
            html.append("<div style=\"align-self:center;text-align:right\">" + Text.escape(groups.get(group)))
                    .append("</div><div style=\"position:relative;padding:5px 0\">");
            for (Bars bars : all) {
                html.append(axis.shows(bars.values[group]) ? bar(bars, group, scale) : "");
            }
            references.stream()
                    .filter(reference -> axis.shows(reference.value))
                    .map(reference -> scale.fraction(reference.value))
                    .forEach(at -> html.append(span(at, at, "top:0;bottom:0;border-left:1px dashed #616e7c", "")));
            html.append("</div>");
        }
        return html.append("</div></div>").toString();
    }

    private String legend() {
        StringBuilder html = new StringBuilder("<div class=\"legend\">");
        all.stream()
                .filter(bars -> !bars.name.isEmpty())
                .forEach(bars -> html.append(
                        "<span><i style=\"background:" + color(bars) + "\"></i>" + Text.escape(bars.name) + "</span>"));
        references.forEach(reference -> html.append("<span>┆ " + Text.escape(reference.name) + "</span>"));
        String unit = Text.escape(axis.label()) + (axis.kind() == Axis.Kind.LOG ? ", on a log scale" : "");
        return html.append("<span>(" + unit + ")</span></div>").toString();
    }

    private String bar(Bars bars, int group, Scale scale) {
        double value = bars.values[group];
        double error = bars.errors[group] > 0 ? bars.errors[group] : 0;
        double origin = scale.fraction(baseline);
        double end = Math.max(origin, scale.fraction(value + error));
        return "<div style=\"position:relative;height:14px;line-height:14px\">"
                + span(origin, scale.fraction(value), "top:1px;height:12px;background:" + color(bars), "")
                + span(scale.fraction(value - error), scale.fraction(value + error), "top:7px;border-top:1px solid", "")
                + span(end, end, "padding-left:4px;white-space:nowrap", Text.number(value))
                + "</div>";
    }

    /** An element between two fractions of its parent's width. */
    private static String span(double from, double to, String style, String text) {
        return String.format(
                Locale.ROOT,
                "<div style=\"position:absolute;left:%.1f%%;width:%.1f%%;%s\">%s</div>",
                100 * Math.min(from, to),
                100 * Math.abs(to - from),
                style,
                text);
    }

    private String color(Bars bars) {
        return Series.palette(all.indexOf(bars));
    }
}
