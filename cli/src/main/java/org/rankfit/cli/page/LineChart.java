package org.rankfit.cli.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lines or scattered points on two axes. {@code lines.js} draws them. */
public record LineChart(String title, Axis x, Axis y, List<Series> series) implements Chart {

    public LineChart(String title, Axis x, Axis y) {
        this(title, x, y, new ArrayList<>());
    }

    public LineChart add(Series next) {
        series.add(next.color().isEmpty() ? next.color(series.size()) : next);
        return this;
    }

    @Override
    public String html() {
        List<?> lines = series.stream().map(LineChart::description).toList();
        return Description.chart("lines", title, Map.of("x", x.description(), "y", y.description(), "series", lines));
    }

    private static Map<String, Object> description(Series line) {
        return Map.of(
                "name", line.name(),
                "x", line.x(),
                "y", line.y(),
                "errors", line.errors(),
                "color", line.color(),
                "joined", line.isJoined(),
                "marked", line.isMarked(),
                "dashed", line.isDashed());
    }
}
