package org.rankfit.internal.solver.matrix;

/**
 * What a step does to the singular values: it keeps at most {@code maxRank}, and lowers them all by {@code ridge}, or
 * by more if their sum would still exceed {@code radius}. That is the proximal map of ridge·‖M‖∗ under those two
 * limits.
 */
public record Shrinkage(int maxRank, double ridge, double radius) {

    static Shrinkage by(double threshold) {
        return new Shrinkage(Integer.MAX_VALUE, threshold, Double.POSITIVE_INFINITY);
    }

    Shrinkage forStep(double step) {
        return new Shrinkage(maxRank, step * ridge, radius);
    }

    /** Returns what is taken off each of some values, which come largest first. */
    double threshold(double[] values) {
        double threshold = ridge;
        double sum = 0;
        for (int count = 1; count <= Math.min(maxRank, values.length); count++) {
            sum += values[count - 1];
            threshold = Math.max(threshold, (sum - radius) / count);
        }
        return threshold;
    }
}
