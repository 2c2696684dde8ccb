package org.rankfit.internal.model;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * How far the predictions of each row, or of each column, can be trusted, by slot.
 *
 * @param scale the relative size of its noise
 * @param doubt the variance that it gives its predictions, over that of its noise
 */
@SuppressWarnings("ArrayRecordComponent")
public record Reliability(double[] scale, double[] doubt) {

    /** Returns that of lines which are all alike. */
    public static Reliability even(int slots) {
        double[] ones = new double[slots];
        Arrays.fill(ones, 1);
        return new Reliability(ones, new double[slots]);
    }

    /** Returns the relative size of the error of a new measurement of a cell. */
    public double width(int slot, Reliability other, int otherSlot) {
        return scale[slot] * other.scale[otherSlot] * Math.sqrt(1 + doubt[slot] + other.doubt[otherSlot]);
    }

    Reliability withDoubtTimes(double factor) {
        return new Reliability(
                scale, Arrays.stream(doubt).map(value -> value * factor).toArray());
    }

    /** Returns this with one more slot, the last, that holds the means of the others. */
    public Reliability withMeanSlot() {
        return new Reliability(withMean(scale), withMean(doubt));
    }

    private static double[] withMean(double[] values) {
        return DoubleStream.concat(Arrays.stream(values), Arrays.stream(values).average().stream())
                .toArray();
    }
}
