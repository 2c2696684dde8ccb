package org.rankfit.internal.objective;

import org.jspecify.annotations.Nullable;
import org.rankfit.internal.loss.Link;
import org.rankfit.spi.Kernels;

/**
 * Turns the operator's outputs x into residuals, c·(g(x) − y), and carries derivatives back. The factor c is the root
 * of a weight, and the link g is the identity or the logistic function.
 */
public final class Response {

    private final double[] targets;
    private final double @Nullable [] rootWeights;

    /** dr/dx at the last outputs, or null where it is 1. */
    private final double @Nullable [] rates;

    /** d²r/dx² at the last outputs, or null where it is 0. */
    private final double @Nullable [] bends;

    public Response(double[] targets, double @Nullable [] rootWeights, boolean logistic) {
        this.targets = targets;
        this.rootWeights = rootWeights;
        rates = logistic ? new double[targets.length] : rootWeights;
        bends = logistic ? new double[targets.length] : null;
    }

    public static Response of(double[] targets) {
        return new Response(targets, null, false);
    }

    double[] targets() {
        return targets;
    }

    /** Returns whether the residuals are the outputs less the targets, and nothing more. */
    public boolean isPlain() {
        return rates == null;
    }

    /** Replaces a range of outputs by their residuals. */
    void toResiduals(double[] outputs, int from, int to, Kernels kernels) {
        if (rates != null && bends != null) {
            for (int i = from; i < to; i++) {
                double mean = Link.LOGISTIC.mean(outputs[i]);
                rates[i] = (rootWeights == null ? 1 : rootWeights[i]) * mean * (1 - mean);
                bends[i] = rates[i] * (1 - 2 * mean);
                outputs[i] = mean;
            }
        }
        kernels.axpy(-1, targets, from, outputs, from, to - from);
        if (rootWeights != null) {
            for (int i = from; i < to; i++) {
                outputs[i] *= rootWeights[i];
            }
        }
    }

    /** Returns the values times dr/dx: in {@code out}, which may be the same array, or as they are if that is 1. */
    double[] timesRate(double[] values, double[] out) {
        if (rates == null) {
            return values;
        }
        for (int i = 0; i < out.length; i++) {
            out[i] = values[i] * rates[i];
        }
        return out;
    }

    /** Turns variances of the outputs into those of the residuals, in place. */
    public void carryVariances(double[] variances) {
        timesRate(timesRate(variances, variances), variances);
    }

    /** Adds the link's own share of the Hessian, ψ·d²r/dx² times a change of the outputs. */
    void addBending(double[] slopes, double[] change, double[] out) {
        if (bends != null) {
            for (int i = 0; i < out.length; i++) {
                out[i] += slopes[i] * bends[i] * change[i];
            }
        }
    }
}
