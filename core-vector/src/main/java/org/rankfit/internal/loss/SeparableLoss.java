package org.rankfit.internal.loss;

import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.Kernels;

/** A loss that is a sum of one term for each residual. */
abstract class SeparableLoss implements LossTerm {

    final Kernels kernels;
    private final Workers workers;

    SeparableLoss(Machine machine) {
        kernels = machine.kernels();
        workers = machine.workers();
    }

    /** Returns the sum of a range of terms, and writes their slopes. */
    abstract double evaluate(double[] residuals, double[] slopes, int from, int to);

    abstract void curvature(double[] residuals, double[] out, int from, int to);

    /** Writes a range of positive stand-ins for the curvature; ψ(r)/r is the one that bounds a robust loss. */
    void weights(double[] residuals, double[] out, int from, int to) {
        curvature(residuals, out, from, to);
    }

    @Override
    public final double evaluate(double[] residuals, double[] slopes) {
        return workers.sumChunks(residuals.length, (from, to) -> evaluate(residuals, slopes, from, to));
    }

    @Override
    public final void curvature(double[] residuals, double[] out) {
        workers.forChunks(residuals.length, (from, to) -> curvature(residuals, out, from, to));
    }

    @Override
    public final void weights(double[] residuals, double[] out) {
        workers.forChunks(residuals.length, (from, to) -> weights(residuals, out, from, to));
    }

    @Override
    public final void hessianProduct(double[] residuals, double[] direction, double[] out) {
        workers.forChunks(residuals.length, (from, to) -> {
            curvature(residuals, out, from, to);
            for (int i = from; i < to; i++) {
                out[i] *= direction[i];
            }
        });
    }
}
