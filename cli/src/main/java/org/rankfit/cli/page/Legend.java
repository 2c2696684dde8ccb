package org.rankfit.cli.page;

import java.util.List;

/** The names of a chart's series, flowing in rows under its title. */
final class Legend {

    /** Okabe and Ito's colours, which the colour-blind can tell apart, with their pale yellow replaced. */
    private static final List<String> COLORS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#3e4c59", "#8c6d31");

    private static final int SAMPLE_WIDTH = 22;

    private final Svg svg;
    private double x = Svg.MARGIN;
    private double bottom = Svg.TOP;

    Legend(Svg svg) {
        this.svg = svg;
    }

    static String color(int index) {
        return COLORS.get(Math.floorMod(index, COLORS.size()));
    }

    /** Draws what a series looks like between two x, at one y. */
    interface Sample {
        void draw(double left, double right, double y);
    }

    /** Adds an entry, unless its name is empty. */
    void add(String name, Sample sample) {
        if (name.isEmpty()) {
            return;
        }
        String label = Text.shorten(name, 70);
        double width = SAMPLE_WIDTH + 5 + Svg.widthOf(label);
        if (bottom == Svg.TOP || x + width > Svg.WIDTH - Svg.MARGIN) {
            x = Svg.MARGIN;
            bottom += Svg.LINE_HEIGHT;
        }
        double y = bottom - Svg.LINE_HEIGHT / 2.0;
        sample.draw(x, x + SAMPLE_WIDTH, y);
        svg.text(x + SAMPLE_WIDTH + 5, y, "start", Svg.INK, label);
        x += width + 12;
    }

    double bottom() {
        return bottom;
    }
}
