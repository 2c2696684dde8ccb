package org.rankfit.internal.loss;

import java.util.Arrays;
import org.rankfit.internal.gauss.LogDensity;
import org.rankfit.internal.kernels.Machine;

/**
 * The kernel loss of z = a·asinh(r/a), which widens the kernel in the tails, where residuals are few. Adding
 * log(dr/dz) = ½ log(1 + (r/a)²) makes it a log density of r again.
 */
public final class WarpedKernelTerm implements LossTerm {

    private final Machine machine;
    private final LogDensity density;

    private Warp warp = new Warp(1);

    // Allocated by the first evaluation, which a large fit may never ask for.
    private double[] warped = {};
    private double[] warpedSlopes = {};

    public WarpedKernelTerm(Machine machine, LogDensity density) {
        this.machine = machine;
        this.density = density;
    }

    /** Sets a. */
    public void setKnee(double knee) {
        warp = new Warp(knee);
    }

    @Override
    public double evaluate(double[] residuals, double[] slopes) {
        if (warped.length != residuals.length) {
            warped = new double[residuals.length];
            warpedSlopes = new double[residuals.length];
        }
        double stretching = machine.workers().sumChunks(residuals.length, (from, to) -> {
            warp.apply(machine.kernels(), residuals, warped, from, to);
            return CauchyLoss.logSum(residuals, warp.inverseSquare(), from, to) / 2;
        });
        double value = density.evaluate(warped, warpedSlopes);
        machine.workers().forChunks(residuals.length, (from, to) -> {
            double inverseSquare = warp.inverseSquare();
            for (int i = from; i < to; i++) {
                double rate = warp.rate(residuals[i]);
                slopes[i] = (warpedSlopes[i] + residuals[i] * inverseSquare * rate) * rate;
            }
        });
        return value + stretching;
    }

    @Override
    public void curvature(double[] residuals, double[] out) {
        density.curvature(out);
        machine.workers().forChunks(residuals.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                double rate = warp.rate(residuals[i]);
                out[i] = (out[i] + bending(residuals[i], rate, warpedSlopes[i])) * rate * rate;
            }
        });
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] out) {
        double[] warpedDirection = new double[direction.length];
        Arrays.setAll(warpedDirection, i -> direction[i] * warp.rate(residuals[i]));
        density.hessianProduct(warpedDirection, out);
        for (int i = 0; i < out.length; i++) {
            double rate = warp.rate(residuals[i]);
            out[i] = (out[i] + bending(residuals[i], rate, warpedSlopes[i]) * warpedDirection[i]) * rate;
        }
    }

    /** The curvature that the warp adds, over (dz/dr)²: that of log(dr/dz), and the slope in z times d²z/dr². */
    private double bending(double residual, double rate, double warpedSlope) {
        return (2 * rate * rate - 1 - warpedSlope * residual * rate) * warp.inverseSquare();
    }
}
