package org.rankfit.internal.algebra;

import org.apache.commons.numbers.gamma.Erfcx;

/**
 * Solves a small regression A x = b for x ≥ 0, one coordinate at a time. Each becomes its mean given the others, which is
 * that of a Gaussian cut off at 0. It predicts better than the mode, which would call every doubtful amount exactly 0.
 * Without noise the two agree, and this is nonnegative least squares.
 */
public final class NonnegativeSolver {
    /** So many standard deviations above 0, the cut changes the mean by less than rounding does. */
    private static final double CLEAR = 8;

    private static final double ROOT_TWO = Math.sqrt(2);
    private static final double ROOT_TWO_OVER_PI = Math.sqrt(2 / Math.PI);

    private NonnegativeSolver() {}

    /** Improves x in place, under noise of some variance. It stops after so many passes, or when one gains this share of what the first did. */
    public static void solve(Factor a, double[] b, double variance, double[] x, int passes, double tolerance) {
        int size = x.length;
        double[] matrix = a.values();
        double first = 0;
        for (int pass = 0; pass < passes; pass++) {
            double gain = 0;
            for (int c = 0; c < size; c++) {
                int row = a.start(c);
                double slope = b[c];
                for (int other = 0; other < size; other++) {
                    slope -= matrix[row + other] * x[other];
                }
                double curvature = matrix[row + c];
                double next = curvature > 0 ? cutMean(x[c] + slope / curvature, Math.sqrt(variance / curvature)) : 0;
                gain += curvature * (next - x[c]) * (next - x[c]);
                x[c] = next;
            }
            first = pass == 0 ? gain : first;
            if (gain <= tolerance * first) {
                return;
            }
        }
    }

    /** Returns μ + σ·φ(μ/σ)/Φ(μ/σ). */
    private static double cutMean(double mean, double deviation) {
        double lift = deviation == 0 || mean > CLEAR * deviation
                ? 0
                : deviation * ROOT_TWO_OVER_PI / Erfcx.value(-mean / deviation / ROOT_TWO);
        return Math.max(mean + lift, 0);
    }
}
