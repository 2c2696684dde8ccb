package org.rankfit.internal.time;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;

/** A series' first fill: its usual cycle, plus straight lines between what is left of the values. */
final class FirstPath {
    private FirstPath() {}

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
