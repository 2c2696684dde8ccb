package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;

/** What medians alone say of a series, before any prior is learned. A few spikes cannot move them. */
public final class Outline {
    /** A value is compared with the values up to so many places from it. */
    private static final int REACH = 3;

    /** A median of fewer values could be a spike. */
    private static final int FEWEST = 3;

    /** A value is suspect if its error is so many standard deviations of the changes from one value to the next. */
    private static final double SUSPECT = 2.5;

    /** Those of a standard Gaussian's sizes. Spikes may be half of a calm series' changes, and then the lower serves. */
    private static final double MEDIAN = 0.674;

    private static final double QUARTILE = 0.319;

    /** Fewer changes than this may all be errors. */
    private static final int FEWEST_CHANGES = 8;

    /** What is expected of each value: the median of its phase in each cycle, plus that of what its neighbours leave. */
    final double[] levels;

    private final double[] values;
    private final double change;

    /** NaN marks a gap. */
    public Outline(double[] values, int[] periods) {
        this.values = values;
        double[] rest = values.clone();
        for (int period : periods) {
            removeCycle(rest, period);
        }
        int[] steps = IntStream.range(0, rest.length)
                .filter(t -> !Double.isNaN(rest[t]))
                .toArray();
        levels = values.clone();
        double[] near = new double[2 * REACH];
        for (int i = 0; steps.length > 1 && i < steps.length; i++) {
            int count = 0;
            for (int other = Math.max(i - REACH, 0); other <= Math.min(i + REACH, steps.length - 1); other++) {
                if (other != i) {
                    near[count++] = rest[steps[other]];
                }
            }
            levels[steps[i]] = (values[steps[i]] - rest[steps[i]]) + median(near, count);
        }
        double[] moves = moves(rest);
        change = moves.length == 0
                ? 0
                : Math.min(moves[moves.length / 2] / MEDIAN, moves[moves.length / 4] / QUARTILE)
                        * Math.sqrt((double) moves.length / (steps.length - 1));
    }

    /**
     * Returns the least standard deviation by which to judge an error, however calm the series has been. It is half of a
     * small change, such as one more count or a light shower, and zero for values that never stay the same.
     */
    public static double grain(double[] values) {
        double[] moves = moves(values);
        long changes =
                Arrays.stream(values).filter(value -> !Double.isNaN(value)).count() - 1;
        return moves.length < FEWEST_CHANGES ? 0 : (1 - (double) moves.length / changes) * moves[moves.length / 4] / 2;
    }

    /** Returns the values, with gaps for those that stand far out. */
    public double[] withoutSuspects() {
        double[] kept = values.clone();
        Arrays.setAll(kept, t -> Math.abs(values[t] - levels[t]) > SUSPECT * change ? Double.NaN : values[t]);
        return kept;
    }

    /** Returns the sizes of the changes that are not zero, in rising order. */
    private static double[] moves(double[] values) {
        double[] known =
                Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
        double[] changes = new double[Math.max(known.length - 1, 0)];
        Arrays.setAll(changes, i -> Math.min(Math.abs(known[i + 1] - known[i]), Double.MAX_VALUE));
        return Arrays.stream(changes).filter(change -> change > 0).sorted().toArray();
    }

    /** Each cycle is taken about its own median, so that a trend does not blur the phases. */
    private static void removeCycle(double[] values, int period) {
        double[] work = new double[values.length];
        double[] centred = values.clone();
        for (int first = 0; first < values.length; first += period) {
            // The last cycle is cut short, and borrows from the one before it.
            int end = Math.min(first + period, values.length);
            double centre = median(work, gather(values, Math.max(end - period, 0), end, 1, work));
            for (int t = first; t < end; t++) {
                centred[t] -= centre;
            }
        }
        for (int phase = 0; phase < period; phase++) {
            int count = gather(centred, phase, values.length, period, work);
            double usual = count < FEWEST ? 0 : median(work, count);
            for (int t = phase; t < values.length; t += period) {
                values[t] -= usual;
            }
        }
    }

    private static int gather(double[] values, int from, int to, int stride, double[] out) {
        int count = 0;
        for (int t = from; t < to; t += stride) {
            if (!Double.isNaN(values[t])) {
                out[count++] = values[t];
            }
        }
        return count;
    }

    private static double median(double[] values, int count) {
        return count == 0 ? 0 : Sizes.median(Arrays.copyOf(values, count));
    }
}
