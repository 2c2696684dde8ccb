package org.rankfit.internal.sweep;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;

/**
 * How a fit stands after a sweep, from the left-out estimates of its sample.
 *
 * @param loss the mean of minus the log density of the values
 * @param step the mean square of the estimates' change in the sweep, each over its error's variance
 * @param doubt the mean of the estimates' own variance, likewise
 * @param variance the median variance of a left-out error
 * @param highVariance the variance that nine left-out errors in ten stay below
 */
record Reading(double loss, double step, double doubt, double variance, double highVariance) {
    /** So many cells give a median, and a mean loss that is compared with its own last value. */
    private static final int FEW = 2048;

    /** The steps of a cell whose variance is far below this are mostly rounding, and count for less. */
    private static final float ROUNDING = 1e-6f;

    static final Reading FIRST = new Reading(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, 0, 1, 1);

    /** Takes a sample that the likelihood has answered, and the estimates of the same cells one sweep earlier. */
    static Reading of(Batch sample, float[] before, Likelihood likelihood) {
        double step = 0;
        double doubt = 0;
        for (int k = 0; k < sample.size; k++) {
            float weight = sample.precision[k] / (1 + sample.precision[k] * (sample.doubt[k] + ROUNDING));
            step += weight * (sample.estimate[k] - before[k]) * (sample.estimate[k] - before[k]);
            doubt += weight * sample.doubt[k];
        }
        int[] few = Sizes.positions(sample.size, Math.min(sample.size, FEW));
        double[] variances = new double[few.length];
        double loss = 0;
        for (int i = 0; i < few.length; i++) {
            int k = few[i];
            loss += likelihood.loss(sample, k);
            variances[i] = sample.doubt[k]
                    + (sample.share[k] > 0 ? sample.noise[k] / sample.weight[k] : 1 / (sample.precision[k] + 1e-9));
        }
        Arrays.sort(variances);
        return new Reading(
                loss / few.length,
                step / sample.size,
                doubt / sample.size,
                variances[few.length / 2],
                variances[few.length * 9 / 10]);
    }
}
