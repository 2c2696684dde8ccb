package org.rankfit.internal.gauss;

import java.util.Arrays;
import org.rankfit.spi.Kernels;

/**
 * One thread's pass over a range of points. Finding a point's box again costs less than fetching it from memory, so
 * boxes are kept for only a short stretch of points at a time. Points outside the window go to {@link Boxes#LONE}.
 */
final class Part {

    /** A stretch stays in the level 1 cache, and many short calls get a vector kernel compiled early. */
    private static final int STRETCH = 256;

    /** Adding this rounds a number to an integer, which then stands in the sum's lowest bits. */
    private static final double ROUNDER = 0x1.8p52;

    private static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);

    private final Expansion expansion;
    private final Window window;
    private final int[] boxes = new int[STRETCH];
    private final double[] offsets = new double[STRETCH];
    private final double[] numbers = new double[STRETCH];

    private int[] strays = {};
    private int strayCount;

    Part(Expansion expansion, Window window) {
        this.expansion = expansion;
        this.window = window;
    }

    /** Adds the points' moments Σ charge·offset^a to their boxes' rows, and notes the points outside the window. */
    void addMoments(Kernels kernels, double[] points, double[] charges, int from, int to, double[] moments) {
        strayCount = 0;
        for (int start = from, count; start < to; start += count) {
            count = Math.min(STRETCH, to - start);
            place(points, start, count);
            if (charges.length > 0) {
                System.arraycopy(charges, start, numbers, 0, count);
            }
            kernels.boxMoments(
                    boxes, offsets, charges.length > 0 ? numbers : charges, 0, count, expansion.terms(), moments);
        }
    }

    /** Sets each point's entry to its box's polynomial at its offset. */
    void evaluate(Kernels kernels, double[] points, double[] polynomials, int from, int to, double[] out) {
        strayCount = 0;
        for (int start = from, count; start < to; start += count) {
            count = Math.min(STRETCH, to - start);
            place(points, start, count);
            kernels.boxPolynomials(boxes, offsets, 0, count, expansion.terms(), polynomials, numbers);
            System.arraycopy(numbers, 0, out, start, count);
        }
    }

    /** Returns how many points of the last pass lay outside the window. */
    int strayCount() {
        return strayCount;
    }

    int stray(int number) {
        return strays[number];
    }

    private void place(double[] points, int start, int count) {
        if (strays.length - strayCount < count) {
            strays = Arrays.copyOf(strays, Capacity.atLeast((long) strayCount + STRETCH));
        }
        double scale = 1 / expansion.boxWidth();
        double shift = ROUNDER - window.first();
        long length = window.length();
        for (int i = 0; i < count; i++) {
            double position = points[start + i] * scale;
            double rounded = position + shift;
            long place = Double.doubleToRawLongBits(rounded) - ROUNDER_BITS;
            offsets[i] = position - (rounded - shift);
            if (place >= 0 && place < length) {
                boxes[i] = 1 + (int) place;
            } else {
                boxes[i] = Boxes.LONE;
                strays[strayCount++] = start + i;
            }
        }
    }
}
