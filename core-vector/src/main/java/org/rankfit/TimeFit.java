package org.rankfit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rankfit.internal.kernels.Finite;
import org.rankfit.internal.model.Series;
import org.rankfit.internal.model.Timeline;
import org.rankfit.internal.predict.LaterSteps;
import org.rankfit.internal.predict.NewRow;

/** What a {@link Fit} has learned of time, and what follows from it. It is immutable and thread-safe. */
public final class TimeFit {
    private final Fit fit;
    private final Timeline timeline;

    TimeFit(Fit fit, Timeline timeline) {
        this.fit = fit;
        this.timeline = timeline;
    }

    /** Returns whether the rows are the moments. If not, the columns are. */
    public boolean ofRows() {
        return timeline.ofRows();
    }

    /** Returns the usual time between two moments, in the unit of {@link Time#at}, and 1 if no times were given. */
    public double step() {
        return timeline.clock().tick();
    }

    /** Returns the time of the latest moment. Without given times, that is its index. */
    public double end() {
        return timeline.clock().last();
    }

    /** Returns the lengths of the cycles, in steps. */
    public int[] periods() {
        return timeline.dynamics().memory().periods();
    }

    /** Returns the indices of the columns, or rows, that are followed through time: all that were measured. */
    public int[] series() {
        return timeline.series().stream().mapToInt(Series::index).distinct().toArray();
    }

    /**
     * Returns so many steps after the latest moment.
     *
     * @throws IllegalArgumentException if they do not fit in the heap
     */
    public Forecast forecast(int steps) {
        Arguments.atLeast("the number of steps", steps, 1);
        return new Forecast(
                timeline, LaterSteps.forecast(timeline, steps), timeline.clock().next(steps));
    }

    /**
     * As {@link Fit#estimateRow}, for rows that come after the {@linkplain #end end}. They carry on from the fit and
     * inform each other, and may be all gaps. The fit does not change.
     *
     * @param times each row's time, in any order
     * @throws IllegalArgumentException if the columns are the moments, or a row is not later than the end
     */
    public List<RowEstimate> estimateRows(double[] times, double[][] rows) {
        if (!ofRows()) {
            throw new IllegalArgumentException("this model's moments are its columns, so no row is later than it");
        }
        Arguments.length("times", times.length, rows.length, "rows");
        Finite.require("times", times);
        for (int row = 0; row < rows.length; row++) {
            if (times[row] <= end()) {
                throw new IllegalArgumentException(
                        "times[" + row + "] is " + times[row] + ", but must be after the fit's end at " + end());
            }
        }
        List<NewRow> alone = Arrays.stream(rows).map(fit::newRow).toList();
        List<NewRow> later = new LaterSteps(fit.result(), timeline).estimate(times, rows, alone);
        return IntStream.range(0, rows.length)
                .mapToObj(row -> fit.rowEstimate(rows[row], later.get(row)))
                .toList();
    }
}
