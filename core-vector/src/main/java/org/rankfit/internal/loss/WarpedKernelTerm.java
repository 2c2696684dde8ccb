package org.rankfit.internal.loss;

import java.util.Arrays;
import org.rankfit.internal.gauss.LogDensity;
import org.rankfit.internal.kernels.Machine;

/**
 * The kernel loss of z = a·asinh(r/a), which widens the kernel in the tails, where residuals are few. Adding
 * log(dr/dz) = ½ log(1 + (r/a)²) makes it a log density of r again.
 */
public final class WarpedKernelTerm implements LossTerm {

    private final LogDensity density;

    private final Machine machine;
    private final double[] warped;
    private final double[] warpedSlopes;
    private double knee = 1;

    public WarpedKernelTerm(Machine machine, LogDensity density, int measurements) {
        this.machine = machine;
        this.density = density;
        warped = new double[measurements];
        warpedSlopes = new double[measurements];
    }

    /** Sets a. The warp is linear well inside it, and logarithmic beyond it. */
    public void setKnee(double newKnee) {
        knee = newKnee;
    }

    @Override
    public double evaluate(double[] residuals, double[] slopes) {
        double stretching =
                machine.workers().sumChunks(residuals.length, (from, to) -> warp(residuals, slopes, from, to));
        double value = density.evaluate(warped, warpedSlopes);
        machine.workers().forChunks(residuals.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                double u = residuals[i] / knee;
                double rate = rate(u);
                slopes[i] = (warpedSlopes[i] + u * rate / knee) * rate;
            }
        });
        return value + stretching;
    }

    @Override
    public void curvature(double[] residuals, double[] out) {
        density.curvature(out);
        machine.workers().forChunks(residuals.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                double u = residuals[i] / knee;
                out[i] = out[i] / (1 + u * u) + bending(u, warpedSlopes[i]);
            }
        });
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] out) {
        double[] warpedDirection = new double[direction.length];
        Arrays.setAll(warpedDirection, i -> direction[i] * rate(residuals[i] / knee));
        density.hessianProduct(warpedDirection, out);
        for (int i = 0; i < out.length; i++) {
            double u = residuals[i] / knee;
            out[i] = out[i] * rate(u) + bending(u, warpedSlopes[i]) * direction[i];
        }
    }

    /** Fills a range of z and returns its Σ log(dr/dz). asinh(u) = log(|u| + √(1 + u²)), with the sign of u. */
    private double warp(double[] residuals, double[] scratch, int from, int to) {
        for (int i = from; i < to; i++) {
            double u = residuals[i] / knee;
            scratch[i] = Math.sqrt(1 + u * u);
            warped[i] = Math.abs(u) + scratch[i];
        }
        machine.kernels().log(scratch, scratch, from, to);
        machine.kernels().log(warped, warped, from, to);
        double sum = 0;
        for (int i = from; i < to; i++) {
            warped[i] = Math.copySign(knee * warped[i], residuals[i]);
            sum += scratch[i];
        }
        return sum;
    }

    /** dz/dr at u = r/a. */
    private static double rate(double u) {
        return 1 / Math.sqrt(1 + u * u);
    }

    /** The curvature that the warp adds: the slope in z times d²z/dr², and that of log(dr/dz). */
    private double bending(double u, double warpedSlope) {
        double rate = rate(u);
        return rate * rate / knee * ((2 * rate * rate - 1) / knee - warpedSlope * u * rate);
    }
}
