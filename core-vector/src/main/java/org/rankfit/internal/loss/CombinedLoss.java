package org.rankfit.internal.loss;

import java.util.Arrays;
import org.rankfit.internal.kernels.Machine;

/** a·Σ r² + b·loss(r). */
public final class CombinedLoss implements LossTerm {

    private final Machine machine;
    private final double squaredShare;
    private final double otherShare;
    private final LossTerm other;

    public CombinedLoss(Machine machine, double squaredShare, double otherShare, LossTerm other) {
        this.machine = machine;
        this.squaredShare = squaredShare;
        this.otherShare = otherShare;
        this.other = other;
    }

    @Override
    public double evaluate(double[] residuals, double[] slopes) {
        double value = other.evaluate(residuals, slopes);
        Arrays.setAll(slopes, i -> 2 * squaredShare * residuals[i] + otherShare * slopes[i]);
        return squaredShare * machine.dot(residuals, residuals) + otherShare * value;
    }

    @Override
    public void curvature(double[] residuals, double[] out) {
        other.curvature(residuals, out);
        Arrays.setAll(out, i -> 2 * squaredShare + otherShare * out[i]);
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] out) {
        other.hessianProduct(residuals, direction, out);
        Arrays.setAll(out, i -> 2 * squaredShare * direction[i] + otherShare * out[i]);
    }
}
