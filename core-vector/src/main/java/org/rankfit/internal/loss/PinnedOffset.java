package org.rankfit.internal.loss;

import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;

/**
 * Adds 0.15·m·b²/s² to a loss of differences, which cannot see a constant added to every residual. The centre
 * b = mean(r·(1 − (r/10s)²)₊²) is the mean for any ordinary noise of scale s, and ignores gross outliers.
 */
public final class PinnedOffset implements LossTerm {

    private static final double STRENGTH = 0.15;
    private static final double REACH_PER_SCALE = 10;

    private final LossTerm loss;
    private final Workers workers;
    private final double stiffness;
    private final double reach;
    private final double inverseSquareReach;
    private double centre;

    public PinnedOffset(Machine machine, LossTerm loss, double noiseScale) {
        this.loss = loss;
        workers = machine.workers();
        stiffness = 2 * STRENGTH / (noiseScale * noiseScale);
        reach = REACH_PER_SCALE * noiseScale;
        inverseSquareReach = 1 / (reach * reach);
    }

    @Override
    public double evaluate(double[] residuals, double[] slopes) {
        double value = loss.evaluate(residuals, slopes);
        centre = workers.sumChunks(residuals.length, (from, to) -> taperedSum(residuals, from, to)) / residuals.length;
        double pull = stiffness * centre;
        workers.forChunks(residuals.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                slopes[i] += pull * influence(residuals[i]);
            }
        });
        return value + residuals.length * pull * centre / 2;
    }

    /** The pin's share of the diagonal is of order 1/m, and is left out. */
    @Override
    public void curvature(double[] residuals, double[] out) {
        loss.curvature(residuals, out);
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] out) {
        loss.hessianProduct(residuals, direction, out);
        double shift = 0;
        for (int i = 0; i < out.length; i++) {
            shift += influence(residuals[i]) * direction[i] / out.length;
        }
        for (int i = 0; i < out.length; i++) {
            double v = depth(residuals[i]);
            double bend = v < 1 ? (20 * v - 12) * residuals[i] * inverseSquareReach : 0;
            out[i] += stiffness * (shift * influence(residuals[i]) + centre * bend * direction[i]);
        }
    }

    /** Returns k of the pin ½·k·m·b². */
    double stiffness() {
        return stiffness;
    }

    /** Returns the size from which residuals are ignored. */
    double reach() {
        return reach;
    }

    /** Returns r·(1 − v)², whose mean is b. */
    double tapered(double residual) {
        double taper = 1 - depth(residual);
        return residual * taper * taper;
    }

    private double taperedSum(double[] residuals, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += tapered(residuals[i]);
        }
        return sum;
    }

    /** The derivative of r·(1 − v)². */
    private double influence(double residual) {
        double v = depth(residual);
        return (1 - v) * (1 - 5 * v);
    }

    /** v = min((r/10s)², 1). */
    private double depth(double residual) {
        return Math.min(residual * residual * inverseSquareReach, 1);
    }
}
