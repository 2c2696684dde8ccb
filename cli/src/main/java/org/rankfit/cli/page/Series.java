package org.rankfit.cli.page;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Points of a {@link LineChart}, joined in order. A point that its axes cannot show, such as NaN, leaves a gap.
 *
 * @param name its name in the legend, where it is left out if that is empty
 * @param errors how far each point's error bar reaches above and below it
 * @param color empty until the series is given one, or is added to a chart
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Series(String name, double[] x, double[] y, double[] errors, Style style, String color) {

    public enum Style {
        MARKED_LINE,
        LINE,
        DASHED_LINE,
        POINTS
    }

    /** Okabe and Ito's colours, which the colour-blind can tell apart, with their pale yellow replaced. */
    private static final List<String> PALETTE =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#3e4c59", "#8c6d31");

    /** With more points than this, markers would hide the line. */
    private static final int MOST_MARKERS = 30;

    public Series {
        if (y.length != x.length || errors.length != x.length) {
            throw new IllegalArgumentException("the series '" + name + "' needs a value for each of its points");
        }
    }

    public static Series of(String name, double[] x, double[] y) {
        return new Series(
                name, x, y, new double[x.length], x.length > MOST_MARKERS ? Style.LINE : Style.MARKED_LINE, "");
    }

    /** A series with a point for each of some indices. */
    public static Series of(String name, int[] indices, IntToDoubleFunction x, IntToDoubleFunction y) {
        return of(
                name,
                Arrays.stream(indices).mapToDouble(x).toArray(),
                Arrays.stream(indices).mapToDouble(y).toArray());
    }

    /** Returns the colour of the series at a place in a chart, for CSS. */
    public static String palette(int index) {
        return PALETTE.get(Math.floorMod(index, PALETTE.size()));
    }

    public Series errors(double[] halfWidths) {
        return new Series(name, x, y, halfWidths, style, color);
    }

    /** Takes this colour of the palette, and not that of its place in the chart. */
    public Series color(int index) {
        return new Series(name, x, y, errors, style, palette(index));
    }

    /** Draws a dashed line without markers, as for a bound or a prediction. */
    public Series dashed() {
        return styled(Style.DASHED_LINE);
    }

    public Series unmarked() {
        return styled(Style.LINE);
    }

    public Series scattered() {
        return styled(Style.POINTS);
    }

    public boolean isJoined() {
        return style != Style.POINTS;
    }

    public boolean isMarked() {
        return style == Style.POINTS || style == Style.MARKED_LINE;
    }

    public boolean isDashed() {
        return style == Style.DASHED_LINE;
    }

    private Series styled(Style other) {
        return new Series(name, x, y, errors, other, color);
    }
}
