package org.rankfit.internal.algebra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rankfit.spi.Kernels;

/**
 * Weighted ridge regressions of many targets on one table of features, each with its {@link LikeliestRidge}. The features
 * are decomposed once, so that a ridge costs one pass over their eigenvalues.
 */
public final class FeatureRegression {
    private final double[] weights;
    private final Kernels kernels;
    private final List<double[]> covariates = new ArrayList<>();

    /** The features less what the covariates explain, along their principal axes. */
    private final Factor scores;

    private final double[] eigenvalues;

    /**
     * Takes the features over. A line of weight 0 is only predicted.
     *
     * @param held covariates that, with a constant, are accounted for elsewhere
     */
    public FeatureRegression(Factor features, double[] weights, List<double[]> held, Kernels kernels) {
        this.weights = weights;
        this.kernels = kernels;
        double[] ones = new double[weights.length];
        Arrays.fill(ones, 1);
        addCovariate(ones);
        held.forEach(covariate -> addCovariate(covariate.clone()));
        removeCovariates(features);
        Eigen eigen = Eigen.of(features.transposeTimes(weighted(features), kernels));
        eigenvalues =
                Arrays.stream(eigen.values()).map(value -> Math.max(value, 0)).toArray();
        scores = features.times(eigen.vectors(), kernels);
    }

    /** Returns what the features add to each line's targets, beyond the constant and the covariates. */
    public Factor explained(Factor targets) {
        Factor rest = targets.withRank(targets.rank());
        removeCovariates(rest);
        Factor weighted = weighted(rest);
        Factor slopes = scores.transposeTimes(weighted, kernels);
        double[] totals = new double[rest.rank()];
        double[] spreads = new double[rest.rank()];
        for (int at = 0; at < rest.size(); at++) {
            totals[at % totals.length] += rest.values()[at] * weighted.values()[at];
            spreads[at % totals.length] += weighted.values()[at] * weighted.values()[at];
        }
        double weight = Sizes.sum(weights, 0, weights.length);
        for (int target = 0; target < totals.length; target++) {
            double[] products = new double[eigenvalues.length];
            slopes.copyColumns(target, 1, Factor.of(products, products.length, 1), 0);
            // The effective number of lines. It is Kish's, but heeds that heavy lines may also vary more than the rest.
            double lines = weight * totals[target] / spreads[target];
            double ridge = LikeliestRidge.of(eigenvalues, products, totals[target], lines - covariates.size());
            for (int axis = 0; axis < eigenvalues.length; axis++) {
                slopes.set(axis, target, slopes.get(axis, target) / (eigenvalues[axis] + ridge));
            }
        }
        return scores.times(slopes, kernels);
    }

    /** Returns a copy of the features along their leading principal axes, up to so many. */
    public Factor leading(int count) {
        return scores.withRank(Math.min(count, scores.rank()));
    }

    /** Keeps the covariates orthonormal under the weights. One that the others explain is dropped. */
    private void addCovariate(double[] covariate) {
        double before = norm(covariate);
        Factor column = Factor.of(covariate, covariate.length, 1);
        removeCovariates(column);
        double after = norm(covariate);
        if (after > Math.ulp(1f) * before) {
            covariates.add(column.scaleColumns(c -> 1 / after).values());
        }
    }

    private double norm(double[] vector) {
        return Math.sqrt(IntStream.range(0, vector.length)
                .mapToDouble(i -> weights[i] * vector[i] * vector[i])
                .sum());
    }

    private void removeCovariates(Factor columns) {
        for (double[] covariate : covariates) {
            Factor direction = Factor.of(covariate, covariate.length, 1);
            double[] parts =
                    weighted(direction).transposeTimes(columns, kernels).values();
            for (int line = 0; line < covariate.length; line++) {
                kernels.axpy(-covariate[line], parts, 0, columns.values(), columns.start(line), parts.length);
            }
        }
    }

    private Factor weighted(Factor columns) {
        return columns.withRank(columns.rank()).scaleRows(line -> weights[line]);
    }

    /** Returns each line's weight from its number of cells, of which so many give half the full weight. */
    public static double[] weightsOf(int[] counts, double half) {
        return Arrays.stream(counts)
                .mapToDouble(count -> count / (count + half))
                .toArray();
    }
}
