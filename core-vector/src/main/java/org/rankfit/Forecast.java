package org.rankfit;

import org.rankfit.internal.model.Belief;
import org.rankfit.internal.model.Timeline;
import org.rankfit.internal.predict.Intervals;
import org.rankfit.internal.time.Smoothed;

/** The steps that follow a fit's last moment. Step 0 is the first of them. It is immutable. */
public final class Forecast {
    private final Timeline timeline;
    private final Smoothed ahead;
    private final double[] times;

    Forecast(Timeline timeline, Smoothed ahead, double[] times) {
        this.timeline = timeline;
        this.ahead = ahead;
        this.times = times;
    }

    /** Returns each step's time. Like the data's own, they pass over nights or weekends that never had a line. */
    public double[] times() {
        return times.clone();
    }

    /** Returns the estimate of one of the {@linkplain TimeFit#series series}, by its index, as {@link Fit#predict(int, int)} does. */
    public double predict(int step, int series) {
        return belief(step, series).value();
    }

    /** Returns the range that the measurement will fall in, with a probability such as 0.9. */
    public Interval interval(int step, int series, double level) {
        return Interval.of(Intervals.inTime(timeline, belief(step, series), Arguments.level(level)));
    }

    private Belief belief(int step, int series) {
        int place = timeline.placeOf(series);
        if (place < 0) {
            throw new IllegalArgumentException((timeline.ofRows() ? "column " : "row ") + series
                    + " is no series: it was never measured, or is a category of one level");
        }
        return timeline.of(ahead, place, Arguments.index("step", step, times.length));
    }
}
