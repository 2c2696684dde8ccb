package org.rankfit.internal.sweep;

import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.partitions.Sum;

/**
 * Sums over the lines of one side, from which its prior and its balance are learned. Those of different lines add.
 *
 * @param means Σ x xᵀ of the means, whose pinned lane gives Σ x and the number of lines
 * @param covariance Σ of the covariances
 */
record Moments(Factor means, Factor covariance, int one) implements Sum<Moments> {

    static Moments zeros(int width, int one) {
        return new Moments(Factor.zeros(width, width), Factor.zeros(width, width), one);
    }

    @Override
    public Moments plus(Moments other) {
        for (int i = 0; i < means.size(); i++) {
            means.values()[i] += other.means.values()[i];
            covariance.values()[i] += other.covariance.values()[i];
        }
        return this;
    }

    double lines() {
        return means.get(one, one);
    }

    double level(int lane) {
        return means.get(one, lane) / lines();
    }

    /** Returns the covariance of two lanes' means over the lines. */
    double scatter(int a, int b) {
        return means.get(a, b) / lines() - level(a) * level(b);
    }

    /** Returns the covariance of two lanes within a line, on average. */
    double uncertainty(int a, int b) {
        return covariance.get(a, b) / lines();
    }
}
