package org.rankfit.internal.sweep;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.partitions.Census;
import org.rankfit.internal.partitions.Roster;
import org.rankfit.internal.partitions.Totals;

/**
 * One variance for each lane, about a mean that is linear in the log of the line's count: rarely measured lines often
 * differ from the rest, as rarely rated films do.
 *
 * @param popularity each line's log count, less the mean of those
 * @param owned how many of the lines count in sums
 */
@SuppressWarnings("ArrayRecordComponent")
record SharedPrior(double[] popularity, int owned, double[] level, double[] trend, double[] precisions)
        implements FactorPrior {
    /** Counts whose logs differ by much less than this must not give a steep trend. */
    private static final double FLAT_COUNTS = 0.2;

    /** On values near 1, every lane starts with this variance. */
    private static final double FIRST_VARIANCE = 0.5;

    /** An offset's variance changes by at most this factor in a sweep, and stays above this share of the slack. */
    private static final double FASTEST_CHANGE = 6;

    private static final double LEAST_OFFSET = 1e-3;

    static SharedPrior first(Roster roster, Census census, int width) {
        double[] popularity = new double[roster.lines()];
        double mean = census.logs() / (double) census.lines();
        Arrays.setAll(popularity, line -> StrictMath.log1p(roster.counts()[line]) - mean);
        double[] precisions = new double[width];
        Arrays.fill(precisions, 1 / FIRST_VARIANCE);
        return new SharedPrior(popularity, roster.owned(), new double[width], new double[width], precisions);
    }

    @Override
    public void mean(int line, double[] out) {
        for (int lane = 0; lane < level.length; lane++) {
            out[lane] = level[lane] + trend[lane] * popularity[line];
        }
    }

    @Override
    public Totals sums(Beliefs beliefs) {
        return sums(beliefs, null);
    }

    /**
     * Sums what is left of the means once another prior has explained a part of them. Four sums for each lane are followed
     * by the squares of the popularity, and the number of lines.
     */
    Totals sums(Beliefs beliefs, @Nullable Factor elsewhere) {
        double[] sums = new double[4 * beliefs.width + 2];
        for (int line = 0; line < owned; line++) {
            add(beliefs, line, elsewhere, sums);
            sums[sums.length - 2] += popularity[line] * popularity[line];
        }
        sums[sums.length - 1] = owned;
        return new Totals(sums);
    }

    @Override
    public SharedPrior learned(Totals totals, int offset, double slack) {
        double[] sums = totals.values();
        double spread = sums[sums.length - 2];
        double lines = sums[sums.length - 1];
        int width = sums.length / 4;
        SharedPrior next = new SharedPrior(popularity, owned, new double[width], new double[width], new double[width]);
        for (int lane = 0; lane < width; lane++) {
            double mean = sums[4 * lane] / lines;
            double slope = sums[4 * lane + 1] / (spread + lines * FLAT_COUNTS * FLAT_COUNTS);
            double explained = mean * sums[4 * lane] + slope * (2 * sums[4 * lane + 1] - slope * spread);
            double scatter = Math.max(sums[4 * lane + 2] - explained, 0) / lines;
            double uncertainty = sums[4 * lane + 3] / lines;
            next.level[lane] = mean;
            next.trend[lane] = slope;
            next.precisions[lane] = 1
                    / (lane == offset
                            ? Math.max(
                                    offsetVariance(scatter, uncertainty, 1 / precisions[lane]),
                                    LEAST_OFFSET * slack * slack)
                            : scatter + uncertainty + slack);
        }
        return next;
    }

    private void add(Beliefs beliefs, int line, @Nullable Factor elsewhere, double[] sums) {
        for (int lane = 0; lane < beliefs.width; lane++) {
            double mean = beliefs.mean(line, lane) - (elsewhere == null ? 0 : elsewhere.get(line, lane));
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
