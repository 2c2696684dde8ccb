package org.rankfit.internal.sweep;

import java.util.Arrays;
import java.util.List;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.FeatureRegression;
import org.rankfit.internal.partitions.Census;
import org.rankfit.internal.partitions.Roster;
import org.rankfit.internal.partitions.Totals;
import org.rankfit.spi.Kernels;

/** A {@link SharedPrior} about what a ridge regression on the lines' features predicts of each lane. It needs all the lines. */
final class FeaturePrior implements FactorPrior {
    /** A thin line mostly repeats its prior, which is no evidence for it. One of so many cells counts half. */
    private static final double HALF_WEIGHT = 20;

    private SharedPrior rest;
    private final FeatureRegression regression;
    private Factor explained;

    FeaturePrior(Roster roster, int width, Factor features, Kernels kernels) {
        rest = SharedPrior.first(roster, Census.of(roster), width);
        regression = regression(roster.counts(), features, kernels);
        explained = Factor.zeros(roster.lines(), width);
    }

    /** The trend in the log of the count is the shared prior's, so the features explain only what it leaves. */
    static FeatureRegression regression(int[] counts, Factor features, Kernels kernels) {
        double[] popularity =
                Arrays.stream(counts).mapToDouble(StrictMath::log1p).toArray();
        return new FeatureRegression(
                features, FeatureRegression.weightsOf(counts, HALF_WEIGHT), List.of(popularity), kernels);
    }

    @Override
    public void mean(int line, double[] out) {
        rest.mean(line, out);
        for (int lane = 0; lane < explained.rank(); lane++) {
            out[lane] += explained.get(line, lane);
        }
    }

    @Override
    public double[] precisions() {
        return rest.precisions();
    }

    @Override
    public Totals sums(Beliefs beliefs) {
        Factor means = Factor.zeros(beliefs.lines(), beliefs.width);
        for (int line = 0; line < means.rows(); line++) {
            for (int lane = 0; lane < means.rank(); lane++) {
                means.set(line, lane, lane == beliefs.one ? 0 : beliefs.mean(line, lane));
            }
        }
        explained = regression.explained(means);
        return rest.sums(beliefs, explained);
    }

    @Override
    public FactorPrior learned(Totals sums, int offset, double slack) {
        rest = rest.learned(sums, offset, slack);
        return this;
    }
}
