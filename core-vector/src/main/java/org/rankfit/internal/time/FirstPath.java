package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;

/** A series' first fill: its usual cycle, plus straight lines between what is left of the values. */
final class FirstPath {
    /** A value is compared with the median of the values up to so many places from it. */
    private static final int REACH = 3;

    /** It waits for the likelihood's verdict if it is so many times further from that than most values are. */
    private static final double SUSPECT = 4;

    private static final double MOST = 0.85;

    private FirstPath() {}

    /** Turns values that stand far out from their neighbours into gaps, so that no spike shapes the first prior. */
    static void dropSuspects(double[] values) {
        int[] steps = IntStream.range(0, values.length)
                .filter(t -> !Double.isNaN(values[t]))
                .toArray();
        double[] distances = new double[steps.length];
        for (int i = 0; i < steps.length; i++) {
            int first = Math.max(i - REACH, 0);
            double[] near = new double[Math.min(i + REACH + 1, steps.length) - first];
            Arrays.setAll(near, k -> values[steps[first + k]]);
            Arrays.sort(near);
            distances[i] = Math.abs(values[steps[i]] - near[near.length / 2]);
        }
        double[] sorted = distances.clone();
        Arrays.sort(sorted);
        // Along a trend each value is its neighbours' median, except at the ends, so the usual change counts too.
        double usual = steps.length < 2
                ? 0
                : Math.max(
                        sorted[(int) (MOST * sorted.length)],
                        Sizes.mad(steps.length - 1, i -> values[steps[i + 1]] - values[steps[i]])
                                / Sizes.DEVIATION_PER_MEDIAN);
        for (int i = 0; i < steps.length; i++) {
            if (distances[i] > SUSPECT * usual) {
                values[steps[i]] = Double.NaN;
            }
        }
    }

    static double[] of(double[] values, int[] periods) {
        double[] path = new double[values.length];
        double[] known =
                Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
        Arrays.fill(path, known.length == 0 ? 0 : Sizes.mean(known));
        for (int period : periods) {
            double[] sums = new double[period];
            double[] counts = new double[period];
            for (int t = 0; t < values.length; t++) {
                if (!Double.isNaN(values[t])) {
                    sums[t % period] += values[t] - path[t];
                    counts[t % period]++;
                }
            }
            Arrays.setAll(path, t -> path[t] + sums[t % period] / (counts[t % period] + 0.5));
        }
        double left = 0;
        for (int t = 0, last = -1; t <= values.length; t++) {
            if (t == values.length || !Double.isNaN(values[t])) {
                double right = t == values.length ? left : values[t] - path[t];
                for (int gap = last + 1; gap <= Math.min(t, values.length - 1); gap++) {
                    path[gap] += last < 0 ? right : left + (right - left) * (gap - last) / (t - last);
                }
                left = right;
                last = t;
            }
        }
        return path;
    }
}
