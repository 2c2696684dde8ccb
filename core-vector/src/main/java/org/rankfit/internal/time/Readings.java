package org.rankfit.internal.time;

import org.jspecify.annotations.Nullable;

/**
 * A panel's measurements, by series and step, on the model's scale. NaN marks a gap.
 *
 * @param grains for each series, the {@linkplain Outline#grain least standard deviation} by which to judge an error
 */
@SuppressWarnings("ArrayRecordComponent")
public record Readings(double[][] values, float @Nullable [][] weights, double[] grains) {

    int series() {
        return values.length;
    }

    int steps() {
        return values[0].length;
    }

    /** Returns the number of steps up to the last that has a value. */
    int end() {
        int end = 0;
        for (int series = 0; series < series(); series++) {
            for (int t = end; t < steps(); t++) {
                end = has(series, t) ? t + 1 : end;
            }
        }
        return end;
    }

    boolean has(int series, int step) {
        return !Double.isNaN(values[series][step]);
    }

    float weight(int series, int step) {
        return weights == null ? 1 : weights[series][step];
    }

    Readings without(boolean[][] held) {
        double[][] rest = Panels.copy(values);
        for (int series = 0; series < rest.length; series++) {
            for (int t = 0; t < steps(); t++) {
                rest[series][t] = held[series][t] ? Double.NaN : rest[series][t];
            }
        }
        return new Readings(rest, weights, grains);
    }
}
