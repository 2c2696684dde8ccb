package org.rankfit.internal.algebra;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/** Measures of how large a set of numbers is. */
public final class Sizes {

    /** Turns the median of absolute values into a Gaussian's standard deviation. */
    public static final double DEVIATION_PER_MEDIAN = 1.4826;

    /** A median or mean of so many values is right to about half a percent. */
    private static final int SAMPLE_SIZE = 1 << 16;

    private Sizes() {}

    /** Returns the root mean square, without overflow or underflow. */
    public static double rms(double[] values) {
        double largest = max(values);
        if (largest == 0 || !Double.isFinite(largest)) {
            return largest;
        }
        double sum = 0;
        for (double value : values) {
            sum += (value / largest) * (value / largest);
        }
        return largest * Math.sqrt(sum / values.length);
    }

    public static double sum(double[] values, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[i];
        }
        return sum;
    }

    public static double mean(double[] values) {
        return sum(values, 0, values.length) / values.length;
    }

    public static double absoluteSum(double[] values, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += Math.abs(values[i]);
        }
        return sum;
    }

    /** Returns the largest absolute value. */
    public static double max(double[] values) {
        double largest = 0;
        for (double value : values) {
            // A branch that is seldom taken is quicker than a maximum at every entry.
            if (!(Math.abs(value) <= largest)) {
                largest = Math.max(largest, Math.abs(value));
            }
        }
        return largest;
    }

    /** Returns how many values exceed a limit. */
    public static int countAbove(double[] values, double limit) {
        return (int) Arrays.stream(values).filter(value -> value > limit).count();
    }

    /** Returns the number nearest to a value that is no larger than a limit, on either side of zero. */
    public static double clip(double value, double limit) {
        return value > limit ? limit : value < -limit ? -limit : value;
    }

    /** Returns 1.4826·median|value|, of a sample if there are many. */
    public static double mad(double[] values) {
        return mad(values.length, i -> values[i]);
    }

    /** Returns 1.4826·median|value|, of a sample if there are many. */
    public static double mad(int length, IntToDoubleFunction value) {
        return DEVIATION_PER_MEDIAN * median(sample(length, i -> Math.abs(value.applyAsDouble(i))));
    }

    /** Returns the MAD of the values that are not zero, so that mostly empty data have a size; 1 if all are zero. */
    public static double typical(double[] values) {
        double[] sizes = sample(values.length, i -> Math.abs(values[i]));
        int count = 0;
        for (double size : sizes) {
            if (size > 0) {
                sizes[count++] = size;
            }
        }
        double size = count > 0 ? DEVIATION_PER_MEDIAN * median(Arrays.copyOf(sizes, count)) : max(values);
        return size > 0 ? Math.min(size, Double.MAX_VALUE) : 1;
    }

    /** Returns the indices of a few values, the largest one's first. */
    public static int[] fallingOrder(double[] values) {
        int[] order = new int[values.length];
        for (int next = 0; next < order.length; next++) {
            int place = next;
            for (; place > 0 && values[order[place - 1]] < values[next]; place--) {
                order[place] = order[place - 1];
            }
            order[place] = next;
        }
        return order;
    }

    /** Returns the median, and reorders the array. */
    public static double median(double[] values) {
        return Median.of(values);
    }

    /** Returns all the values, or a fixed sample of them. */
    public static double[] sample(int length, IntToDoubleFunction value) {
        return sample(length, SAMPLE_SIZE, value);
    }

    /** Returns all the values, or a fixed sample of so many. */
    public static double[] sample(int length, int most, IntToDoubleFunction value) {
        int[] positions = positions(length, Math.min(length, most));
        double[] sample = new double[positions.length];
        for (int i = 0; i < sample.length; i++) {
            sample[i] = value.applyAsDouble(positions[i]);
        }
        return sample;
    }

    /** Returns so many positions below a length, always the same, one from each stretch of equal length. */
    public static int[] positions(int length, int count) {
        int[] positions = new int[count];
        SplittableRandom jitter = new SplittableRandom(0);
        for (int i = 0; i < count; i++) {
            positions[i] = length == count ? i : (int) (((long) i * length + jitter.nextInt(length)) / count);
        }
        return positions;
    }

    /** Returns a power of four near a positive size. Dividing by it, or by its root, rounds nothing. */
    public static double unitNear(double size) {
        return Math.scalb(1.0, Math.max(Math.getExponent(size), Double.MIN_EXPONENT) & ~1);
    }
}
