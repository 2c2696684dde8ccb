package org.rankfit.internal.loss;

import java.util.Arrays;
import org.rankfit.internal.gauss.GaussPlan;
import org.rankfit.internal.kernels.Machine;

/** Σᵢ (1 − Sᵢ/m), where Sᵢ = Σⱼ exp(−(rᵢ − rⱼ)²/h²): the kernel loss without its logarithm. */
public final class ExponentialLoss implements LossTerm {

    /** The kernel's second derivative at zero, which each residual's pair with itself adds to S″. */
    private static final double OWN_CURVE = -2;

    private final Machine machine;
    private final GaussPlan plan;
    private final double bandwidth;
    private final double[] sums;

    public ExponentialLoss(Machine machine, int measurements, double bandwidth, double accuracy) {
        this.machine = machine;
        this.bandwidth = bandwidth;
        plan = GaussPlan.linear(accuracy);
        sums = new double[measurements];
    }

    @Override
    public double evaluate(double[] residuals, double[] slopes) {
        plan.setPoints(machine, residuals, bandwidth);
        plan.transform(machine, null, sums, slopes, null);
        Arrays.setAll(slopes, i -> -2 * slopes[i] / (bandwidth * sums.length));
        return sums.length - Arrays.stream(sums).average().orElseThrow();
    }

    @Override
    public void curvature(double[] residuals, double[] out) {
        plan.transform(machine, null, null, null, out);
        Arrays.setAll(out, i -> (OWN_CURVE - out[i]) * stiffness());
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] out) {
        plan.transform(machine, null, null, null, sums);
        plan.transform(machine, direction, null, null, out);
        Arrays.setAll(out, i -> (out[i] - sums[i] * direction[i]) * stiffness());
    }

    private double stiffness() {
        return 2 / (bandwidth * bandwidth * sums.length);
    }
}
