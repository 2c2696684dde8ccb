package org.rankfit.internal.sweep;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;

/**
 * One variance for each lane, about a mean that is linear in the log of the line's count: rarely measured lines often
 * differ from the rest, as rarely rated films do.
 */
final class SharedPrior implements FactorPrior {
    /** Counts whose logs differ by much less than this must not give a steep trend. */
    private static final double FLAT_COUNTS = 0.2;

    /** On values near 1, every lane starts with this variance. */
    private static final double FIRST_VARIANCE = 0.5;

    /** An offset's variance changes by at most this factor in a sweep, and stays above this share of the slack. */
    private static final double FASTEST_CHANGE = 6;

    private static final double LEAST_OFFSET = 1e-3;

    /** Each line's log count, less the mean of those. */
    private final double[] popularity;

    private double[] level;
    private double[] trend;
    private double[] precisions;

    SharedPrior(Shard shard, int width) {
        popularity = new double[shard.lines()];
        for (int line = 0; line < popularity.length; line++) {
            popularity[line] = StrictMath.log1p(shard.count(line));
        }
        double mean = Sizes.mean(popularity);
        for (int line = 0; line < popularity.length; line++) {
            popularity[line] -= mean;
        }
        level = new double[width];
        trend = new double[width];
        precisions = new double[width];
        Arrays.fill(precisions, 1 / FIRST_VARIANCE);
    }

    @Override
    public void mean(int line, double[] out) {
        for (int lane = 0; lane < level.length; lane++) {
            out[lane] = level[lane] + trend[lane] * popularity[line];
        }
    }

    @Override
    public double[] precisions() {
        return precisions;
    }

    @Override
    public void learn(Beliefs beliefs, double slack) {
        int lines = beliefs.lines();
        level = new double[beliefs.width];
        trend = new double[beliefs.width];
        precisions = Arrays.copyOf(precisions, beliefs.width);
        double[] sums = new double[4 * level.length];
        double spread = 0;
        for (int line = 0; line < lines; line++) {
            add(beliefs, line, sums);
            spread += popularity[line] * popularity[line];
        }
        for (int lane = 0; lane < level.length; lane++) {
            level[lane] = sums[4 * lane] / lines;
            trend[lane] = sums[4 * lane + 1] / (spread + lines * FLAT_COUNTS * FLAT_COUNTS);
            double explained =
                    level[lane] * sums[4 * lane] + trend[lane] * (2 * sums[4 * lane + 1] - trend[lane] * spread);
            double scatter = Math.max(sums[4 * lane + 2] - explained, 0) / lines;
            double uncertainty = sums[4 * lane + 3] / lines;
            precisions[lane] = 1
                    / (lane == beliefs.offset()
                            ? Math.max(
                                    offsetVariance(scatter, uncertainty, 1 / precisions[lane]),
                                    LEAST_OFFSET * slack * slack)
                            : scatter + uncertainty + slack);
        }
    }

    private void add(Beliefs beliefs, int line, double[] sums) {
        for (int lane = 0; lane < level.length; lane++) {
            double mean = beliefs.mean(line, lane);
            sums[4 * lane] += mean;
            sums[4 * lane + 1] += mean * popularity[line];
            sums[4 * lane + 2] += mean * mean;
            sums[4 * lane + 3] += beliefs.variance(line, lane);
        }
    }

    /** MacKay's fixed point, the scatter over the degrees of freedom, reaches zero far sooner than their sum does. */
    private static double offsetVariance(double scatter, double uncertainty, double before) {
        double freedom = 1 - uncertainty / before;
        return Math.max(
                freedom > 0
                        ? Math.min(scatter / freedom, FASTEST_CHANGE * (scatter + uncertainty))
                        : scatter + uncertainty,
                before / FASTEST_CHANGE);
    }
}
