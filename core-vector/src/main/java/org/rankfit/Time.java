package org.rankfit;

import java.util.Arrays;
import org.rankfit.internal.kernels.Finite;
import org.rankfit.internal.model.TimeSpec;

/**
 * Says that a table's rows, or its columns, are moments in time. It is immutable.
 *
 * <pre>{@code
 * Problem panel = Problem.table(readings).withTime(Time.rows().at(epochSeconds));
 * }</pre>
 */
public final class Time {
    /** Each period adds to the cost of every step, and the calendar has no more. */
    private static final int MOST_PERIODS = 4;

    private final TimeSpec spec;

    private Time(TimeSpec spec) {
        this.spec = spec;
    }

    /** Returns time that runs down the rows, in even steps. */
    public static Time rows() {
        return new Time(new TimeSpec(true, null, null, true));
    }

    /** Returns time that runs along the columns, in even steps. */
    public static Time cols() {
        return new Time(new TimeSpec(false, null, null, true));
    }

    /** Returns this with each moment's time, in any one unit and in any order. Equal times are one moment. */
    public Time at(double[] times) {
        Finite.require("times", times);
        return new Time(new TimeSpec(spec.ofRows(), times.clone(), spec.periods(), spec.required()));
    }

    /** Returns this with up to four cycles, each of so many steps, or with none. By default they are found. */
    public Time withPeriods(int... periods) {
        int[] rising = Arrays.stream(periods)
                .map(period -> Arguments.atLeast("a period", period, 2))
                .distinct()
                .sorted()
                .toArray();
        if (rising.length > MOST_PERIODS) {
            throw new IllegalArgumentException(
                    "there can be at most " + MOST_PERIODS + " periods, but " + rising.length + " were given");
        }
        return new Time(new TimeSpec(spec.ofRows(), spec.times(), rising, spec.required()));
    }

    /** Returns this as an offer, which a fit takes only if held-out gaps gain by it. */
    public Time ifUseful() {
        return new Time(new TimeSpec(spec.ofRows(), spec.times(), spec.periods(), false));
    }

    TimeSpec spec() {
        return spec;
    }
}
