package org.rankfit.internal.operator;

import java.util.Arrays;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;

/** Some of another operator's measurements. It applies the whole operator, which stays open when this one closes. */
final class Selection implements Operator {

    private final Operator whole;
    private final int[] positions;
    private final double[] all;

    Selection(Operator whole, int[] positions) {
        this.whole = whole;
        this.positions = positions;
        all = new double[whole.measurements()];
    }

    @Override
    public int rows() {
        return whole.rows();
    }

    @Override
    public int cols() {
        return whole.cols();
    }

    @Override
    public int measurements() {
        return positions.length;
    }

    @Override
    public double gain() {
        return whole.gain();
    }

    @Override
    public double unit() {
        return whole.unit();
    }

    @Override
    public double cancellation() {
        return whole.cancellation();
    }

    @Override
    public void measure(Factor left, Factor right, double[] out) {
        whole.measure(left, right, all);
        Arrays.setAll(out, i -> all[positions[i]]);
    }

    @Override
    public ImplicitMatrix adjoint(double[] values) {
        return whole.adjoint(spread(values));
    }

    @Override
    public Blocks leftBlocks(double[] weights, Factor right) {
        return whole.leftBlocks(spread(weights), right);
    }

    @Override
    public Blocks rightBlocks(double[] weights, Factor left) {
        return whole.rightBlocks(spread(weights), left);
    }

    private double[] spread(double[] values) {
        double[] spread = new double[all.length];
        for (int i = 0; i < positions.length; i++) {
            spread[positions[i]] = values[i];
        }
        return spread;
    }
}
