package org.rankfit.internal.loss;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.kernels.Machine;

/**
 * Σ w·(eˣ − y − y·(x − log y)), the negative log-likelihood of counts y at rates eˣ, less its least value. Its
 * "residuals" are the entries x themselves.
 */
public final class PoissonLoss extends SeparableLoss {

    private final double[] counts;
    private final double[] logCounts;
    private final IntToDoubleFunction weight;

    public PoissonLoss(Machine machine, double[] counts, IntToDoubleFunction weight) {
        super(machine);
        this.counts = counts;
        this.weight = weight;
        logCounts = Arrays.stream(counts)
                .map(count -> count > 0 ? StrictMath.log(count) : 0)
                .toArray();
    }

    @Override
    double evaluate(double[] entries, double[] slopes, int from, int to) {
        kernels.exp(entries, slopes, from, to);
        double sum = 0;
        for (int i = from; i < to; i++) {
            double excess = slopes[i] - counts[i];
            sum += weight.applyAsDouble(i) * (excess - counts[i] * (entries[i] - logCounts[i]));
            slopes[i] = weight.applyAsDouble(i) * excess;
        }
        return sum;
    }

    @Override
    void curvature(double[] entries, double[] out, int from, int to) {
        kernels.exp(entries, out, from, to);
        for (int i = from; i < to; i++) {
            out[i] *= weight.applyAsDouble(i);
        }
    }
}
