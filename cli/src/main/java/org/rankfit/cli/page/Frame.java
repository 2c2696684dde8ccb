package org.rankfit.cli.page;

import java.util.List;

/** The rectangle of a chart in which the data are drawn. */
record Frame(double left, double top, double right, double bottom) {

    /** The room that {@link #drawXAxis} needs below the frame. */
    static final int X_AXIS_HEIGHT = 48;

    double width() {
        return right - left;
    }

    double height() {
        return bottom - top;
    }

    double x(double fraction) {
        return left + fraction * width();
    }

    double y(double fraction) {
        return bottom - fraction * height();
    }

    void drawXAxis(Svg svg, Scale scale, String title) {
        List<String> labels = scale.labels();
        int stride = (int) Math.ceil((labels.size() - 1) * (Svg.widthOfLongest(labels) + 4) / width());
        for (int i = 0; i < labels.size(); i++) {
            double x = x(scale.fraction(scale.ticks().get(i)));
            svg.line(x, top, x, bottom, Svg.GRID);
            if (i % Math.max(1, stride) == 0) {
                svg.text(x, bottom + 12, "middle", Svg.MUTED, labels.get(i));
            }
        }
        svg.line(left, bottom, right, bottom, Svg.MUTED);
        drawXTitle(svg, title);
    }

    void drawYAxis(Svg svg, Scale scale, String title) {
        List<String> labels = scale.labels();
        for (int i = 0; i < labels.size(); i++) {
            double y = y(scale.fraction(scale.ticks().get(i)));
            svg.line(left, y, right, y, Svg.GRID);
            svg.text(left - 6, y, "end", Svg.MUTED, labels.get(i));
        }
        drawYTitle(svg, title);
    }

    void drawXTitle(Svg svg, String title) {
        svg.text(x(0.5), bottom + 32, "middle", Svg.INK, title);
    }

    void drawYTitle(Svg svg, String title) {
        svg.verticalText(Svg.MARGIN + 4, y(0.5), title);
    }

    /** Where a frame starts that has a title and these labels to its left. */
    static double leftBeside(List<String> labels) {
        return Svg.MARGIN + 22 + Svg.widthOfLongest(labels);
    }
}
