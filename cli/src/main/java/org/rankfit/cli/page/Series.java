package org.rankfit.cli.page;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Points of a {@link LineChart}, joined in order. A point that its axes cannot show, such as NaN, leaves a gap. */
public final class Series {

    /** With more points than this, markers would hide the line. */
    private static final int MOST_MARKERS = 30;

    final String name;
    final double[] x;
    final double[] y;
    double[] low = {};
    double[] high = {};
    OptionalInt color = OptionalInt.empty();
    boolean dashed;
    boolean joined = true;
    private boolean markers = true;

    private Series(String name, double[] x, double[] y) {
        this.name = name;
        this.x = x.clone();
        this.y = oneForEachPoint(y);
    }

    /** A series under this name in the legend, or not in the legend if the name is empty. */
    public static Series of(String name, double[] x, double[] y) {
        return new Series(name, x, y);
    }

    /** A series with a point for each of some indices. */
    public static Series of(String name, int[] indices, IntToDoubleFunction x, IntToDoubleFunction y) {
        return of(
                name,
                Arrays.stream(indices).mapToDouble(x).toArray(),
                Arrays.stream(indices).mapToDouble(y).toArray());
    }

    /** Adds error bars that reach so far above and below each point. */
    public Series errors(double[] halfWidths) {
        double[] reach = oneForEachPoint(halfWidths);
        return interval(
                IntStream.range(0, y.length).mapToDouble(i -> y[i] - reach[i]).toArray(),
                IntStream.range(0, y.length).mapToDouble(i -> y[i] + reach[i]).toArray());
    }

    /** Adds error bars with these ends. */
    public Series interval(double[] low, double[] high) {
        this.low = oneForEachPoint(low);
        this.high = oneForEachPoint(high);
        return this;
    }

    /** Draws a dashed line without markers, as for a bound or a prediction. */
    public Series dashed() {
        dashed = true;
        return unmarked();
    }

    /** Draws the line alone. */
    public Series unmarked() {
        markers = false;
        return this;
    }

    /** Draws the points alone. */
    public Series scattered() {
        joined = false;
        return this;
    }

    /** Takes this colour of the palette, and not that of its place in the chart. */
    public Series color(int index) {
        color = OptionalInt.of(index);
        return this;
    }

    boolean marked() {
        return !joined || (markers && x.length <= MOST_MARKERS);
    }

    private double[] oneForEachPoint(double[] values) {
        if (values.length != x.length) {
            throw new IllegalArgumentException(
                    "the series '" + name + "' has " + x.length + " points but " + values.length + " values");
        }
        return values.clone();
    }
}
