package org.rankfit.cli.page;

import java.util.Base64;
import java.util.List;

/** A canvas in pixels, with y pointing down. It uses no ids, so that any number can share a page. */
final class Svg {

    static final int WIDTH = 560;
    static final int MARGIN = 14;
    static final int LINE_HEIGHT = 18;
    /** Where the title ends. */
    static final int TOP = 34;

    static final String INK = "#1f2933";
    static final String MUTED = "#616e7c";
    static final String GRID = "#e4e7eb";

    /** The mean advance of a 12-pixel sans-serif letter, on the generous side, as no font is at hand to ask. */
    private static final double LETTER_WIDTH = 6.6;

    private final StringBuilder shapes = new StringBuilder();

    static double widthOf(String text) {
        return LETTER_WIDTH * text.length();
    }

    static double widthOfLongest(List<String> texts) {
        return texts.stream().mapToDouble(Svg::widthOf).max().orElse(0);
    }

    /** Adds an element from attribute names and values in turn. */
    void add(String tag, Object... attributes) {
        open(tag, attributes).append("/>\n");
    }

    void line(double x1, double y1, double x2, double y2, String color) {
        add("line", "x1", x1, "y1", y1, "x2", x2, "y2", y2, "stroke", color);
    }

    void box(double x, double y, double width, double height, String color) {
        add("rect", "x", x, "y", y, "width", width, "height", height, "fill", color);
    }

    /** Text centred on y, whose "start", "middle" or "end" lies at x. */
    void text(double x, double y, String anchor, String color, String text) {
        label(text, "x", x, "y", y + 4, "text-anchor", anchor, "fill", color);
    }

    /** Text that reads upwards, centred on the point. */
    void verticalText(double x, double y, String text) {
        String turn = "translate(" + pixels(x + 4) + " " + pixels(y) + ") rotate(-90)";
        label(text, "transform", turn, "text-anchor", "middle", "fill", INK);
    }

    /** Stretches a PNG picture over the frame, keeping its pixels sharp. */
    void picture(Frame frame, byte[] png) {
        open("image", "x", frame.left(), "y", frame.top(), "width", frame.width(), "height", frame.height())
                .append(" preserveAspectRatio=\"none\" style=\"image-rendering:pixelated\"")
                .append(" href=\"data:image/png;base64,")
                .append(Base64.getEncoder().encodeToString(png))
                .append("\"/>\n");
    }

    /** Cuts what the drawing adds to a rectangle. */
    void clipped(double x, double y, double width, double height, Runnable drawing) {
        String view = pixels(x) + " " + pixels(y) + " " + pixels(width) + " " + pixels(height);
        open("svg", "x", x, "y", y, "width", width, "height", height, "viewBox", view)
                .append(">\n");
        drawing.run();
        shapes.append("</svg>\n");
    }

    /** Puts the title on top and returns the whole element. */
    String finish(String title, double height) {
        label(Text.shorten(title, 76), "x", MARGIN, "y", 22, "font-size", 13, "font-weight", 600, "fill", INK);
        return """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%2$s" viewBox="0 0 %1$s %2$s" role="img" \
                font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif" font-size="12">
                <title>%3$s</title>
                <rect width="%1$s" height="%2$s" fill="#fff"/>
                %4$s</svg>
                """.formatted(WIDTH, pixels(height), Text.escape(title), shapes);
    }

    static String pixels(double coordinate) {
        long tenths = Math.round(10 * coordinate);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }

    private void label(String text, Object... attributes) {
        open("text", attributes).append('>').append(Text.escape(text)).append("</text>\n");
    }

    private StringBuilder open(String tag, Object... attributes) {
        shapes.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            Object value = attributes[i + 1];
            String text = value instanceof Double number ? pixels(number) : Text.escape(value.toString());
            shapes.append(' ').append(attributes[i]).append("=\"").append(text).append('"');
        }
        return shapes;
    }
}
