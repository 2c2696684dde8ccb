package org.rankfit.internal.kernels;

/** Gauss sums over pairs, in plain Java. */
final class ScalarGauss {

    /** Beyond this squared distance exp(−d²) is below 1e-280. Dropping it keeps slow subnormal numbers out. */
    static final double FAR_SQUARED = 650;

    private ScalarGauss() {}

    static void gaussPairs(
            double[] points, double scale, int rowFrom, int rowTo, int colFrom, int colTo, double[] pairs, int offset) {
        int at = offset;
        for (int i = rowFrom; i < rowTo; i++) {
            int from = Math.max(colFrom, i + 1);
            fillRow(points, scale, i, from, colTo, pairs, at - from);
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
            sumRow(points, scale, i, from, colTo, pairs, at - from, charges, values, slopes, curves);
            at += colTo - from;
        }
    }

    /** Writes the pair of i and j to pairs[shift + j]. */
    static void fillRow(double[] points, double scale, int i, int from, int to, double[] pairs, int shift) {
        for (int j = from; j < to; j++) {
            double d = (points[i] - points[j]) * scale;
            pairs[shift + j] = d * d > FAR_SQUARED ? 0 : ScalarMath.exp(-d * d);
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
            double d = k == 0 ? 0 : (point - points[j]) * scale;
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
