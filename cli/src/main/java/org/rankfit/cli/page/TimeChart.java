package org.rankfit.cli.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Series through time, of which the reader picks one. {@code series.js} draws it. Each series is packed whole and on its
 * own, so that a page opens without reading the others, and no spike or gap is thinned away.
 */
public final class TimeChart implements Chart {

    public enum Unit {
        /** Since 1970. */
        SECOND,
        /** Since the year 0. */
        MONTH,
        NUMBER
    }

    /**
     * The moments of all the series, in rising order.
     *
     * @param step the usual time between two
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Clock(List<String> labels, double[] times, double step, Unit unit) {}

    /** However large the table, a small change between neighbours is so many quanta. That is about a byte a value. */
    private static final double FEWEST_QUANTA = 4;

    /** Below so many cells, each tenth buys a digit, so a small table keeps all of its own. */
    private static final double MANY_CELLS = 1e7;

    /** Times are rounded to about this share of a step. */
    private static final double TIME_RESOLUTION = 1e-3;

    private final Clock clock;
    private final String band;
    private final int count;
    private final int first;
    private final IntFunction<Trace> traces;

    /**
     * @param band what the fills' band is, such as "90%"
     * @param first the series that shows when the page opens
     * @param traces is asked for one series at a time, so that they never share the heap
     */
    public TimeChart(Clock clock, String band, int count, int first, IntFunction<Trace> traces) {
        this.clock = clock;
        this.band = band;
        this.count = count;
        this.first = first;
        this.traces = traces;
    }

    /** Returns the address, within the page, that shows one series around one moment. Both go by their places. */
    public static String address(int series, int moment) {
        return "#series-" + series + "-at-" + moment;
    }

    @Override
    public String html() {
        double quantaPerChange = FEWEST_QUANTA * Math.max(1, MANY_CELLS / count / clock.times.length);
        List<Map<String, ?>> list = new ArrayList<>();
        StringBuilder parts = new StringBuilder();
        for (int place = 0; place < count; place++) {
            Trace trace = traces.apply(place);
            list.add(Map.of(
                    "name", trace.name(),
                    "gaps", trace.gaps(),
                    "flagged", trace.flagged().cardinality()));
            parts.append('\n').append(Description.element(trace.description(quantaPerChange)));
        }
        Map<String, ?> time = Map.of(
                "labels", Packed.text(Description.json(clock.labels)),
                "times",
                        new Packed()
                                .add(clock.times, Packed.decimalBelow(TIME_RESOLUTION * clock.step))
                                .base64(),
                "step", clock.step,
                "unit", clock.unit.name().toLowerCase(Locale.ROOT));
        return Description.chart(
                "series", "", Map.of("clock", time, "band", band, "first", first, "list", list), parts);
    }
}
