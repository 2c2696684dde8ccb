package org.rankfit.cli.page;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** An axis as asked for. Its ends are round numbers around the data unless {@link #range} fixes them. */
public final class Axis {

    private static final double TIGHT_MARGIN = 0.02;

    private final String label;
    private final boolean logarithmic;
    private final double min;
    private final double max;
    private boolean whole;
    private boolean tight;

    private Axis(String label, boolean logarithmic, double min, double max) {
        this.label = label;
        this.logarithmic = logarithmic;
        this.min = min;
        this.max = max;
    }

    public static Axis linear(String label) {
        return new Axis(label, false, Double.NaN, Double.NaN);
    }

    /** An axis on which values that are not positive leave a gap. */
    public static Axis log(String label) {
        return new Axis(label, true, Double.NaN, Double.NaN);
    }

    /** A linear axis of counts, which ends just beyond the data and has ticks only at whole numbers. */
    public static Axis whole(String label) {
        Axis axis = linear(label).tight();
        axis.whole = true;
        return axis;
    }

    /** Makes this linear axis end just beyond the data, and not at round numbers. */
    public Axis tight() {
        tight = true;
        return this;
    }

    /** This axis with fixed ends. NaN leaves an end to the data. */
    public Axis range(double min, double max) {
        if (min >= max || !(Double.isNaN(min) || shows(min)) || !(Double.isNaN(max) || shows(max))) {
            throw new IllegalArgumentException("the axis '" + label + "' cannot run from " + min + " to " + max);
        }
        return new Axis(label, logarithmic, min, max);
    }

    String label() {
        return label;
    }

    boolean shows(double value) {
        return Double.isFinite(value) && (!logarithmic || value > 0);
    }

    Scale scale(DoubleStream values) {
        DoubleSummaryStatistics seen = DoubleStream.concat(values, DoubleStream.of(min, max))
                .filter(this::shows)
                .summaryStatistics();
        double low = !Double.isNaN(min) ? min : seen.getCount() > 0 ? seen.getMin() : 1;
        double high = !Double.isNaN(max) ? max : seen.getCount() > 0 ? seen.getMax() : 1;
        Scale round = Scale.around(low, high, logarithmic).withEnds(min, max);
        double margin = TIGHT_MARGIN * high - TIGHT_MARGIN * low;
        if (whole && margin == 0) {
            return new Scale(low - 1, low + 1, false, List.of(low));
        }
        Scale scale = tight && margin > 0 ? round.withEnds(low - margin, high + margin) : round;
        return whole ? scale.withWholeTicks() : scale;
    }
}
