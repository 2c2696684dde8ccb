package org.rankfit.bench.figure;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.Text;

/** An axis once its data are known: its ends, its ticks, and where a value lies. */
record Scale(double low, double high, boolean logarithmic, List<Double> ticks) {

    private static final int MOST_INTERVALS = 7;
    /** Keeps a value that is on a tick but for rounding from opening another interval. */
    private static final double SLACK = 1e-9;

    /** The scale around the values that an axis can show. */
    static Scale of(Axis axis, DoubleStream values) {
        DoubleSummaryStatistics seen = values.filter(axis::shows).summaryStatistics();
        boolean logarithmic = axis.kind() == Axis.Kind.LOG;
        return seen.getCount() == 0 ? around(1, 1, logarithmic) : around(seen.getMin(), seen.getMax(), logarithmic);
    }

    /** The scale between the round numbers that enclose an interval. */
    static Scale around(double low, double high, boolean logarithmic) {
        if (high - low <= SLACK * Math.abs(high)) {
            double margin = high == 0 ? 1 : Math.abs(high) / 2;
            return around(low - margin, high + margin, logarithmic);
        }
        List<Double> ticks = logarithmic && high > 3 * low ? logTicks(low, high) : evenTicks(low, high);
        return new Scale(ticks.get(0), ticks.get(ticks.size() - 1), logarithmic, ticks);
    }

    /** 0 at the low end and below it, and 1 at the high end and above it. */
    double fraction(double value) {
        double within = Math.max(low, Math.min(high, value));
        return logarithmic
                ? (Math.log(within) - Math.log(low)) / (Math.log(high) - Math.log(low))
                : (within - low) / (high - low);
    }

    List<String> labels() {
        return ticks.stream().map(tick -> Text.number(tick, 12)).toList();
    }

    /** Multiples of 1, 2 or 5 times a power of ten. */
    private static List<Double> evenTicks(double low, double high) {
        double least = high / MOST_INTERVALS - low / MOST_INTERVALS;
        double step = steps(Math.log10(least), Math.log10(least) + 1, 1, 2, 5)
                .filter(candidate -> candidate >= least)
                .findFirst()
                .orElseThrow();
        return multiples(low / step, high / step).mapToObj(i -> i * step).toList();
    }

    /** Powers of ten: with 2 and 5 times each if they are few, and only every so many if they are many. */
    private static List<Double> logTicks(double low, double high) {
        double from = Math.log10(low);
        double to = Math.log10(high);
        if (to - from > 2.5) {
            double stride = Math.ceil((to - from) / (MOST_INTERVALS + 1));
            return multiples(from / stride, to / stride)
                    .mapToObj(i -> Math.pow(10, Math.max(-323, Math.min(308, i * stride))))
                    .toList();
        }
        List<Double> all = steps(from, to, 1, 2, 5).boxed().toList();
        int first = (int) all.stream().filter(tick -> tick <= low * (1 + SLACK)).count() - 1;
        int last = (int) all.stream().filter(tick -> tick < high * (1 - SLACK)).count();
        return all.subList(first, last + 1);
    }

    private static DoubleStream steps(double fromExponent, double toExponent, double... mantissas) {
        return multiples(fromExponent, toExponent)
                .asDoubleStream()
                .flatMap(exponent -> Arrays.stream(mantissas).map(mantissa -> mantissa * Math.pow(10, exponent)));
    }

    private static LongStream multiples(double from, double to) {
        return LongStream.rangeClosed((long) Math.floor(from + SLACK / 10), (long) Math.ceil(to - SLACK / 10));
    }
}
