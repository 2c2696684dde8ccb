package org.rankfit.internal.model;

import java.util.List;
import org.rankfit.internal.time.Clock;
import org.rankfit.internal.time.Dynamics;
import org.rankfit.internal.time.Smoothed;

/**
 * A model's account of time. For its series it takes the factors' place, also at moments without a measurement.
 *
 * @param series in the rising order of their indices
 * @param surprises the errors of held-out cells over their widths, as rising quantiles
 */
@SuppressWarnings("ArrayRecordComponent")
public record Timeline(
        boolean ofRows, Clock clock, List<Series> series, Dynamics dynamics, Smoothed cells, double[] surprises) {
    private static final double GAUSSIAN_95 = 1.645;

    /** Returns the place among the series of a row's or column's first, or a negative number if it has none. */
    public int placeOf(int index) {
        int low = 0;
        for (int high = series.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (series.get(middle).index() < index) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return series.get(low).index() == index ? low : -1;
    }

    /** Returns how much wider the 90% intervals are than the variances say, and at least 1. A very short fit is too sure. */
    public double understatement() {
        int tail = (int) (surprises.length * 0.05);
        return Math.max((surprises[surprises.length - 1 - tail] - surprises[tail]) / (2 * GAUSSIAN_95), 1);
    }

    /** Returns whether a cell belongs to a series. Cells go by index, and a negative one is unknown. */
    public boolean covers(int row, int col) {
        return Math.min(row, col) >= 0 && placeOf(ofRows ? col : row) >= 0;
    }

    /** Returns what all the other cells say of one that is {@linkplain #covers covered}. */
    public Belief at(int row, int col) {
        return of(cells, placeOf(ofRows ? col : row), clock.steps()[ofRows ? row : col]);
    }

    /** Returns the value of {@link #at}, without making a belief. */
    public double value(int row, int col) {
        return Belief.value(series, cells, placeOf(ofRows ? col : row), clock.steps()[ofRows ? row : col]);
    }

    /** Returns one cell of these or of later steps. */
    public Belief of(Smoothed steps, int place, int step) {
        return Belief.of(series, steps, place, step);
    }
}
