package org.rankfit.internal.kernels;

/** The inner loops of Gauss transforms in plain Java. */
final class ScalarGauss {

    /** Beyond this squared distance exp(−d²) is below 1e-280. Dropping it keeps slow subnormal numbers out. */
    static final double FAR_SQUARED = 650;

    private ScalarGauss() {}

    static void gaussSums(
            double[] points,
            double[] charges,
            double scale,
            int rowFrom,
            int rowTo,
            int colFrom,
            int colTo,
            double[] values,
            double[] slopes,
            double[] curves) {
        for (int i = rowFrom; i < rowTo; i++) {
            row(points, charges, scale, i, Math.max(colFrom, i + 1), colTo, values, slopes, curves);
        }
    }

    /** Adds the pairs of point i with a range of others. */
    static void row(
            double[] points,
            double[] charges,
            double scale,
            int i,
            int from,
            int to,
            double[] values,
            double[] slopes,
            double[] curves) {
        double point = points[i];
        double charge = charges[i];
        double value = 0;
        double slope = 0;
        double curve = 0;
        for (int j = from; j < to; j++) {
            double d = (point - points[j]) * scale;
            if (d * d > FAR_SQUARED) {
                continue;
            }
            double k = ScalarMath.exp(-d * d);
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

    static void boxMoments(
            int[] boxes, double[] offsets, double[] charges, int from, int to, int terms, double[] moments) {
        for (int i = from; i < to; i++) {
            int start = boxes[i] * terms;
            double offset = offsets[i];
            double term = charges.length == 0 ? 1 : charges[i];
            for (int a = 0; a < terms; a++) {
                moments[start + a] += term;
                term *= offset;
            }
        }
    }

    static void boxPolynomials(
            int[] boxes, double[] offsets, int from, int to, int terms, double[] coefficients, double[] out) {
        for (int i = from; i < to; i++) {
            int start = boxes[i] * terms;
            double offset = offsets[i];
            double sum = 0;
            for (int a = terms - 1; a >= 0; a--) {
                sum = sum * offset + coefficients[start + a];
            }
            out[i] = sum;
        }
    }
}
