package org.rankfit.internal.sweep;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.FeatureRegression;
import org.rankfit.spi.Kernels;

/** A {@link SharedPrior} about what a ridge regression on the lines' features predicts of each lane. */
final class FeaturePrior implements FactorPrior {
    /** A thin line mostly repeats its prior, which is no evidence for it. One of so many cells counts half. */
    private static final double HALF_WEIGHT = 20;

    private final SharedPrior rest;
    private final FeatureRegression regression;
    private Factor explained;

    FeaturePrior(Shard shard, int width, Factor features, Kernels kernels) {
        rest = new SharedPrior(shard, width);
        regression = regression(shard, features, kernels);
        explained = Factor.zeros(shard.lines(), width);
    }

    /** The trend in the log of the count is the shared prior's, so the features explain only what it leaves. */
    static FeatureRegression regression(Shard shard, Factor features, Kernels kernels) {
        int[] counts = IntStream.range(0, shard.lines()).map(shard::count).toArray();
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
    public void learn(Beliefs beliefs, double slack) {
        Factor means = Factor.zeros(beliefs.lines(), beliefs.width);
        for (int line = 0; line < means.rows(); line++) {
            for (int lane = 0; lane < means.rank(); lane++) {
                means.set(line, lane, lane == beliefs.one ? 0 : beliefs.mean(line, lane));
            }
        }
        explained = regression.explained(means);
        rest.learn(beliefs, slack, explained);
    }
}
