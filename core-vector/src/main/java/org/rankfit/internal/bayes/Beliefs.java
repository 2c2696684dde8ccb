package org.rankfit.internal.bayes;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.spi.Kernels;

/**
 * A Gaussian belief about each row of one factor. One column is pinned at 1, which makes the other factor's matching
 * column an offset.
 */
final class Beliefs {

    private static final int ROWS_PER_TASK = 128;

    private final Factor means;

    /** E[x xᵀ] for each row x, as a packed lower triangle. */
    private final Factor moments;

    private final int width;
    private final int pinned;
    private final Prior prior;

    /** Starts certain of the given means, which it takes over. */
    Beliefs(Factor means, int pinned, int[] counts) {
        this.means = means;
        this.pinned = pinned;
        width = means.rank();
        moments = Factor.zeros(means.rows(), width * (width + 1) / 2);
        double[] certain = new double[width * width];
        for (int row = 0; row < means.rows(); row++) {
            means.set(row, pinned, 1);
            storeMoments(row, certain);
        }
        prior = new Prior(counts, width, pinned);
    }

    Factor means() {
        return means;
    }

    Factor moments() {
        return moments;
    }

    /**
     * Returns the moments with those off the diagonal doubled, so that two triangles have the dot product of their
     * squares.
     */
    Factor doubledMoments() {
        double[] doubling = new double[moments.rank()];
        Arrays.fill(doubling, 2);
        for (int c = 0; c < width; c++) {
            doubling[c * (c + 3) / 2] = 1;
        }
        return moments.withRank(doubling.length).scaleColumns(entry -> doubling[entry]);
    }

    /** Returns the sum of the rows' moments, each times its weight. */
    double[] totalMoments(IntToDoubleFunction weight, Kernels kernels) {
        double[] total = new double[moments.rank()];
        for (int row = 0; row < means.rows(); row++) {
            kernels.axpy(weight.applyAsDouble(row), moments.values(), moments.start(row), total, 0, total.length);
        }
        return total;
    }

    /**
     * Returns the variance of a row's product with a vector of these packed second moments, that is the row's own
     * doing.
     */
    double variance(int row, double[] otherMoments) {
        double sum = 0;
        int entry = 0;
        for (int a = 0; a < width; a++) {
            for (int b = 0; b <= a; b++) {
                double covariance = moments.get(row, entry) - means.get(row, a) * means.get(row, b);
                sum += (a == b ? 1 : 2) * covariance * otherMoments[entry++];
            }
        }
        return Math.max(sum, 0);
    }

    /**
     * Replaces each belief by the posterior of a Gaussian regression.
     *
     * @param precisions each row's Σ w·E[v vᵀ], packed
     * @param pulls each row's Σ w·y·E[v]
     */
    void update(Factor precisions, Factor pulls, Machine machine) {
        prior.learn(means, totalMoments(row -> 1, machine.kernels()), machine.kernels());
        machine.workers().forParts(means.rows(), ROWS_PER_TASK, (from, to) -> {
            Blocks block = new Blocks(new double[width * width], 1, width, width);
            for (int row = from; row < to; row++) {
                update(row, precisions, pulls.row(row), block);
            }
        });
    }

    /**
     * With the prior N(μ, P⁻¹) and the data's precision A, the covariance is C = (P + A)⁻¹ and the mean μ + C(pull −
     * Aμ).
     */
    private void update(int row, Factor precisions, double[] pull, Blocks block) {
        double[] expected = new double[width];
        prior.mean(row, expected);
        int entry = precisions.start(row);
        for (int a = 0; a < width; a++) {
            for (int b = 0; b <= a; b++) {
                double precision = precisions.values()[entry++];
                block.values()[a * width + b] = precision + prior.precision()[a * width + b];
                pull[a] -= precision * expected[b];
                pull[b] -= b < a ? precision * expected[a] : 0;
            }
        }
        block.invert(0);
        Factor shift = Factor.zeros(1, width);
        block.multiply(0, 1, Factor.of(pull, 1, width), shift);
        for (int c = 0; c < width; c++) {
            means.set(row, c, c == pinned ? 1 : expected[c] + shift.get(0, c));
        }
        storeMoments(row, block.values());
    }

    private void storeMoments(int row, double[] covariance) {
        int entry = moments.start(row);
        for (int a = 0; a < width; a++) {
            for (int b = 0; b <= a; b++) {
                moments.values()[entry++] = means.get(row, a) * means.get(row, b) + covariance[a * width + b];
            }
        }
    }
}
