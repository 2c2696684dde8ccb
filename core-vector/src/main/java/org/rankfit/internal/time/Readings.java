package org.rankfit.internal.time;

import org.jspecify.annotations.Nullable;

/**
 * A panel's measurements, by series and step, on the model's scale. NaN marks a gap.
 *
 * @param counts whether each series holds counts, whose process is the log of their mean
 */
@SuppressWarnings("ArrayRecordComponent")
public record Readings(double[][] values, float @Nullable [][] weights, boolean[] counts) {

    int series() {
        return values.length;
    }

    int steps() {
        return values[0].length;
    }

    boolean has(int series, int step) {
        return !Double.isNaN(values[series][step]);
    }

    float weight(int series, int step) {
        return weights == null ? 1 : weights[series][step];
    }

    /** Returns what each value alone says of its process. */
    double[][] entries() {
        double[][] entries = Panels.copy(values);
        for (int series = 0; series < entries.length; series++) {
            for (int t = 0; counts[series] && t < steps(); t++) {
                entries[series][t] = StrictMath.log(entries[series][t] + 0.5);
            }
        }
        return entries;
    }

    Readings without(boolean[][] held) {
        double[][] rest = Panels.copy(values);
        for (int series = 0; series < rest.length; series++) {
            for (int t = 0; t < steps(); t++) {
                rest[series][t] = held[series][t] ? Double.NaN : rest[series][t];
            }
        }
        return new Readings(rest, weights, counts);
    }
}
