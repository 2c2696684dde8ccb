package org.rankfit.internal.bayes;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.spi.Kernels;

/**
 * The Gaussian prior that the rows of one factor share, learned from the beliefs about them all. Its mean is linear in
 * the log of a row's count, since rarely measured rows often differ from the rest, as rarely rated films do.
 */
final class Prior {

    /** The variance of the pinned column, and the least of any other. */
    private static final double PINNED_VARIANCE = 1e-20;

    /** Each component's variance gets this share of the mean one at first, or weak ones would die before they grow. */
    private static final double FIRST_SLACK = 0.3;

    private static final double SLACK_DECAY = 0.8;
    private static final double LAST_SLACK = 0.025;

    /** Counts whose logs differ by much less than this must not give a steep trend. */
    private static final double FLAT_COUNTS = 0.2;

    private final int width;
    private final int pinned;

    /** The columns 1 and log count, made orthogonal and of length at most 1. */
    private final Factor popularity;

    private final Blocks precision;
    private Factor trend;
    private double slack = FIRST_SLACK;

    Prior(int[] counts, int width, int pinned) {
        this.width = width;
        this.pinned = pinned;
        precision = new Blocks(new double[width * width], 1, width, width);
        trend = Factor.zeros(2, width);
        double[] logs = Arrays.stream(counts).mapToDouble(StrictMath::log1p).toArray();
        double mean = Arrays.stream(logs).average().orElseThrow();
        Arrays.setAll(logs, row -> logs[row] - mean);
        double length = Math.sqrt(logs.length) * Math.hypot(Sizes.rms(logs), FLAT_COUNTS);
        popularity = Factor.zeros(logs.length, 2);
        for (int row = 0; row < logs.length; row++) {
            popularity.set(row, 0, 1 / Math.sqrt(logs.length));
            popularity.set(row, 1, logs[row] / length);
        }
    }

    /** Returns the inverse covariance, row by row. */
    double[] precision() {
        return precision.values();
    }

    void mean(int row, double[] out) {
        for (int c = 0; c < width; c++) {
            out[c] = popularity.get(row, 0) * trend.get(0, c) + popularity.get(row, 1) * trend.get(1, c);
        }
    }

    /** Takes the rows' means, and the sum of their packed second moments. */
    void learn(Factor means, double[] moments, Kernels kernels) {
        int rows = means.rows();
        trend = popularity.transposeTimes(means, kernels);
        Factor explained = trend.gram(kernels);
        int entry = 0;
        for (int a = 0; a < width; a++) {
            for (int b = 0; b <= a; b++) {
                double moment = moments[entry++];
                double scatter = a == pinned || b == pinned ? 0 : moment - explained.get(a, b);
                // A few rows suggest more correlation than there is, so it is cut by one row's worth.
                precision.values()[a * width + b] =
                        a == b ? Math.max(scatter, 0) / rows + PINNED_VARIANCE : scatter / (rows + 1);
            }
        }
        int rank = width - Posterior.OFFSET_COLUMNS;
        double meanVariance = IntStream.range(0, rank)
                        .mapToDouble(c -> precision.diagonal(0, c))
                        .sum()
                / rank;
        for (int c = 0; c < rank; c++) {
            precision.addToDiagonal(0, c, slack * meanVariance);
        }
        slack = Math.max(slack * SLACK_DECAY, LAST_SLACK);
        precision.invert(0);
    }
}
