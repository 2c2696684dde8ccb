package org.rankfit.internal.objective;

import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.spi.Kernels;

/**
 * The two penalties that depend on the factors only through A = UᵀU and B = VᵀV: η/2·‖M‖² = η/2·⟨A, B⟩, and the balance
 * term μ/4·‖A − B‖². Zhu, Li, Tang and Wakin use the first alone in equation 26, and the second alone in equation 5.
 */
public record GramPenalty(double matrixRidge, double balance) {

    public static final GramPenalty NONE = new GramPenalty(0, 0);

    boolean isNone() {
        return matrixRidge == 0 && balance == 0;
    }

    double value(Shape shape, double[] point, Kernels kernels) {
        if (isNone()) {
            return 0;
        }
        Factor left = shape.left(point).gram(kernels);
        Factor right = shape.right(point).gram(kernels);
        double size = left.dot(right, kernels);
        Factor imbalance = left.add(-1, right, kernels);
        return matrixRidge / 2 * size + balance / 4 * imbalance.dot(imbalance, kernels);
    }

    void addGradient(Shape shape, double[] point, double[] out, Kernels kernels) {
        if (!isNone()) {
            addTimes(
                    shape,
                    point,
                    shape.left(point).gram(kernels),
                    shape.right(point).gram(kernels),
                    out,
                    kernels);
        }
    }

    void addHessianProduct(Shape shape, double[] point, double[] direction, double[] out, Kernels kernels) {
        if (!isNone()) {
            addTimes(
                    shape,
                    direction,
                    shape.left(point).gram(kernels),
                    shape.right(point).gram(kernels),
                    out,
                    kernels);
            addGramChanges(shape, point, direction, out, kernels);
        }
    }

    /** Adds the balance term's Gauss-Newton matrix times a direction. */
    public void addBalanceCurvature(Shape shape, double[] point, double[] direction, double[] out, Kernels kernels) {
        if (balance > 0) {
            new GramPenalty(0, balance).addGramChanges(shape, point, direction, out, kernels);
        }
    }

    private void addGramChanges(Shape shape, double[] point, double[] direction, double[] out, Kernels kernels) {
        addTimes(
                shape,
                point,
                gramChange(shape.left(point), shape.left(direction), kernels),
                gramChange(shape.right(point), shape.right(direction), kernels),
                out,
                kernels);
    }

    /** Adds U(μA + (η − μ)B) and V(μB + (η − μ)A), with U and V from {@code factors}. */
    private void addTimes(
            Shape shape, double[] factors, Factor leftGram, Factor rightGram, double[] out, Kernels kernels) {
        shape.left(out).add(1, shape.left(factors).times(blend(leftGram, rightGram, kernels), kernels), kernels);
        shape.right(out).add(1, shape.right(factors).times(blend(rightGram, leftGram, kernels), kernels), kernels);
    }

    private Factor blend(Factor own, Factor other, Kernels kernels) {
        return Factor.zeros(own.rows(), own.rank())
                .add(balance, own, kernels)
                .add(matrixRidge - balance, other, kernels);
    }

    private static Factor gramChange(Factor factor, Factor change, Kernels kernels) {
        return factor.transposeTimes(change, kernels).add(1, change.transposeTimes(factor, kernels), kernels);
    }
}
