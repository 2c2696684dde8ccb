package org.rankfit.internal.diagnose;

import java.util.Arrays;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.objective.Objective;
import org.rankfit.spi.Kernels;

/**
 * The directions along which the factors change and the objective cannot. For any k × k matrix S, (U S, −V Sᵀ) leaves
 * U Vᵀ as it is. A ridge or a balance term, or a single factor X, leaves only the rotations, where S = −Sᵀ. Ridges that
 * differ bend the rotations a little, but only by trading ridges between components, so these still count.
 */
final class Gauge {

    /** A term below this share of the Hessian's size is lost in its rounding, and so is a component that small. */
    private static final double NEGLIGIBLE = 1e-12;

    private final Shape shape;
    private final Kernels kernels;
    private final double[] point;
    private final boolean rotationsOnly;
    private final Eigen leftGram;
    private final Eigen rightGram;

    Gauge(Objective objective, double hessianSize) {
        shape = objective.shape();
        rotationsOnly = shape.semidefinite()
                || Sizes.max(objective.ridge()) > NEGLIGIBLE * hessianSize
                || objective.penalty().balance() > 0;
        kernels = objective.machine().kernels();
        point = objective.point().clone();
        leftGram = Eigen.of((rotationsOnly ? shape.stacked(point) : shape.left(point)).gram(kernels));
        rightGram = rotationsOnly ? leftGram : Eigen.of(shape.right(point).gram(kernels));
    }

    /** Takes from a direction (D, E) its nearest point in the gauge, whose S solves UᵀU S + S VᵀV = UᵀD − EᵀV. */
    void remove(double[] direction) {
        Factor left = rotationsOnly ? shape.stacked(point) : shape.left(point);
        Factor right = rotationsOnly ? left : shape.right(point);
        Factor leftChange = rotationsOnly ? shape.stacked(direction) : shape.left(direction);
        Factor rightChange = rotationsOnly ? leftChange : shape.right(direction);
        Factor turn = solve(
                left.transposeTimes(leftChange, kernels).add(-1, rightChange.transposeTimes(right, kernels), kernels));
        leftChange.add(-1, left.times(turn, kernels), kernels);
        if (!rotationsOnly) {
            rightChange.add(1, right.times(transpose(turn), kernels), kernels);
        }
    }

    /** In the Gram matrices' eigenvectors, each entry of S is alone in its equation. */
    private Factor solve(Factor rightHandSide) {
        Factor turn = leftGram.vectors().transposeTimes(rightHandSide, kernels).times(rightGram.vectors(), kernels);
        double floor = NEGLIGIBLE * (leftGram.values()[0] + rightGram.values()[0]);
        for (int i = 0; i < shape.rank(); i++) {
            for (int j = 0; j < shape.rank(); j++) {
                double size = leftGram.values()[i] + rightGram.values()[j];
                turn.set(i, j, size > floor ? turn.get(i, j) / size : 0);
            }
        }
        return leftGram.vectors().times(turn, kernels).times(transpose(rightGram.vectors()), kernels);
    }

    private static Factor transpose(Factor square) {
        Factor transposed = Factor.zeros(square.rank(), square.rank());
        Arrays.setAll(transposed.values(), i -> square.get(i % square.rank(), i / square.rank()));
        return transposed;
    }
}
