package org.rankfit.internal.kernels;

/** The passes over the points of a linear-time Gauss transform, in plain Java. */
final class ScalarBoxes {

    private ScalarBoxes() {}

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
