package org.rankfit.internal.kernels;

import java.util.Arrays;

/** Gauss sums over pairs, in plain Java. */
final class ScalarGauss {

    /** Beyond this distance exp(−d²) is below 1e-280. Dropping it keeps slow subnormal numbers out. */
    private static final double FAR = 25.5;

    private ScalarGauss() {}

    static void gaussPairs(
            double[] points, double scale, int rowFrom, int rowTo, int colFrom, int colTo, double[] pairs, int offset) {
        int at = offset;
        for (int i = rowFrom; i < rowTo; i++) {
            int from = Math.max(colFrom, i + 1);
            int far = firstFar(points, scale, i, from, colTo);
            fillRow(points, scale, i, from, far, pairs, at - from);
            Arrays.fill(pairs, at + far - from, at + colTo - from, 0);
            at += colTo - from;
        }
    }

    static void gaussSums(
            double[] points,
            double scale,
            int rowFrom,
            int rowTo,
            int colFrom,
            int colTo,
            double[] pairs,
            int offset,
            double[] charges,
            double[] values,
            double[] slopes,
            double[] curves) {
        int at = offset;
        for (int i = rowFrom; i < rowTo; i++) {
            int from = Math.max(colFrom, i + 1);
            int far = firstFar(points, scale, i, from, colTo);
            sumRow(points, scale, i, from, far, pairs, at - from, charges, values, slopes, curves);
            at += colTo - from;
        }
    }

    /** Returns the first column of a range that lies far above point i, or the range's end. */
    static int firstFar(double[] points, double scale, int i, int from, int to) {
        int low = from;
        int high = to;
        // Most rows have no far column, so the last is tried first.
        for (int j = to - 1; low < high; j = (low + high) >>> 1) {
            if ((points[j] - points[i]) * scale > FAR) {
                high = j;
            } else {
                low = j + 1;
            }
        }
        return low;
    }

    /** Writes the pair of i and j to pairs[shift + j]. */
    static void fillRow(double[] points, double scale, int i, int from, int to, double[] pairs, int shift) {
        for (int j = from; j < to; j++) {
            double d = (points[i] - points[j]) * scale;
            pairs[shift + j] = ScalarMath.exp(-d * d);
        }
    }

    static void sumRow(
            double[] points,
            double scale,
            int i,
            int from,
            int to,
            double[] pairs,
            int shift,
            double[] charges,
            double[] values,
            double[] slopes,
            double[] curves) {
        double point = points[i];
        double charge = charges[i];
        double value = 0;
        double slope = 0;
        double curve = 0;
        for (int j = from; j < to; j++) {
            double k = pairs[shift + j];
            double d = (point - points[j]) * scale;
            double first = -2 * d * k;
            value += charges[j] * k;
            slope += charges[j] * first;
            values[j] += charge * k;
            slopes[j] -= charge * first;
            if (curves.length > 0) {
                double second = (4 * d * d - 2) * k;
                curve += charges[j] * second;
                curves[j] += charge * second;
            }
        }
        values[i] += value;
        slopes[i] += slope;
        if (curves.length > 0) {
            curves[i] += curve;
        }
    }
}
