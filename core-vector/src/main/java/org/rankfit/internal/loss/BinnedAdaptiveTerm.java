package org.rankfit.internal.loss;

import java.util.Arrays;
import org.rankfit.internal.gauss.Bins;
import org.rankfit.internal.gauss.GaussPlan;
import org.rankfit.internal.kernels.Machine;

/**
 * The adaptive loss of very many residuals, in two light passes over them. The warp, the logarithms, the Gauss sums and
 * the pin are all taken on the nodes of {@link Bins}.
 *
 * <p>With masses c, S = G[c] and w = 1/(S + floor), the loss before its pin is Σ c·(log(dr/dz) + log w). Its derivative
 * by a node's mass is the potential φ = log(dr/dz) + log w − G[c·w]. A residual gives mass to the nodes of its bin, so
 * its slope is that of φ's cubic, and the gradient is exactly that of the value.
 */
public final class BinnedAdaptiveTerm implements LossTerm {

    /** Slopes are differences between close nodes, so the sums there need this share of the tolerance. */
    private static final double NODE_MARGIN = 1e-2;

    private final Machine machine;
    private final PinnedOffset direct;
    private final Warp warp;
    private final double bandwidth;
    private final double floor;
    private final Bins bins;
    private final GaussPlan plan;

    /** Once bins have failed to pay, the direct term serves for good. */
    private boolean binned = true;

    private boolean directIsCurrent;

    // At the nodes: the slope of φ, and w.
    private double[] nodeSlopes = {};
    private double[] nodeWeights = {};

    /**
     * {@code direct} is the same loss, residual by residual. It serves where bins do not pay, and for Hessian products.
     */
    public BinnedAdaptiveTerm(
            Machine machine, PinnedOffset direct, double knee, double bandwidth, double floor, double tolerance) {
        this.machine = machine.scalar();
        this.direct = direct;
        this.bandwidth = bandwidth;
        this.floor = floor;
        warp = new Warp(knee);
        bins = new Bins(this.machine, knee, direct.reach(), bandwidth, tolerance);
        plan = GaussPlan.linear(NODE_MARGIN * tolerance);
    }

    @Override
    public double evaluate(double[] residuals, double[] slopes) {
        binned = binned && bins.collect(residuals);
        directIsCurrent = !binned;
        if (!binned) {
            return direct.evaluate(residuals, slopes);
        }
        nodeSlopes = new double[bins.nodes().length];
        double value = setPotential(nodeSlopes);
        double[] pinned = nodeSlopes.clone();
        value += addPin(residuals.length, pinned);
        bins.differentiate(nodeSlopes);
        bins.differentiate(pinned);
        bins.interpolate(pinned, residuals, slopes);
        return value;
    }

    @Override
    public void curvature(double[] residuals, double[] out) {
        if (binned) {
            bins.interpolate(nodeCurvature(), residuals, out);
        } else {
            direct.curvature(residuals, out);
        }
    }

    @Override
    public void weights(double[] residuals, double[] out) {
        if (!binned) {
            direct.weights(residuals, out);
            return;
        }
        double[] values = nodeCurvature();
        Arrays.setAll(values, n -> Math.max(values[n], 0));
        double mean = machine.dot(bins.masses(), values) / residuals.length;
        Arrays.setAll(values, n -> LossTerm.weight(values[n], mean));
        bins.straighten(values);
        bins.interpolate(values, residuals, out);
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] out) {
        if (!directIsCurrent) {
            direct.evaluate(residuals, out);
            directIsCurrent = true;
        }
        direct.hessianProduct(residuals, direction, out);
    }

    /** Sets φ, and returns the loss before its pin. */
    private double setPotential(double[] potential) {
        double[] nodes = bins.nodes();
        double[] masses = bins.masses();
        int count = nodes.length;
        double[] warped = new double[count];
        double[] charges = new double[count];
        double[] sums = new double[count];
        nodeWeights = new double[count];
        warp.apply(machine.kernels(), nodes, warped, 0, count);
        plan.setPoints(machine, warped, bandwidth);
        plan.transform(machine, masses, sums, null, null);
        for (int n = 0; n < count; n++) {
            nodeWeights[n] = 1 / (sums[n] + floor);
            charges[n] = masses[n] * nodeWeights[n];
            potential[n] = Math.sqrt(warp.squareStretch(nodes[n])) * nodeWeights[n];
        }
        machine.kernels().log(potential, potential, 0, count);
        double value = machine.dot(masses, potential);
        plan.transform(machine, charges, sums, null, null);
        machine.axpy(-1, sums, potential);
        return value;
    }

    /** Adds the pin's potential, and returns its value. */
    private double addPin(int size, double[] potential) {
        double[] tapered = new double[potential.length];
        Arrays.setAll(tapered, n -> direct.tapered(bins.nodes()[n]));
        double centre = machine.dot(bins.masses(), tapered) / size;
        double pull = direct.stiffness() * centre;
        machine.axpy(pull, tapered, potential);
        return size * pull * centre / 2;
    }

    /** Returns φ″ less 4w·(dz/dr)²/h², which is a residual's pair with itself. */
    private double[] nodeCurvature() {
        double[] values = nodeSlopes.clone();
        bins.differentiate(values);
        for (int n = 0; n < values.length; n++) {
            values[n] -= 4 * nodeWeights[n] / (warp.squareStretch(bins.nodes()[n]) * bandwidth * bandwidth);
        }
        return values;
    }
}
