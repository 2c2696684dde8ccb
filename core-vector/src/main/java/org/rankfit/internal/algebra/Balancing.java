package org.rankfit.internal.algebra;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.rankfit.spi.Kernels;

/**
 * The change of basis, U·A and V·B with A Bᵀ = I, that makes the columns of two factors orthogonal, equal in norm and
 * largest first, and leaves their product as it is.
 */
public record Balancing(Shape shape, Factor ofLeft, Factor ofRight) {

    public static Balancing of(Shape shape, double[] point, Kernels kernels) {
        if (shape.semidefinite()) {
            Factor rotation = Eigen.of(shape.left(point).gram(kernels)).vectors();
            return new Balancing(shape, rotation, rotation);
        }
        Svd core = Svd.inBasesOf(shape.left(point), shape.right(point), kernels);
        IntToDoubleFunction root = c -> Math.sqrt(core.values()[c]);
        return new Balancing(shape, core.left().scaleColumns(root), core.right().scaleColumns(root));
    }

    /** Returns the change that a gradient (G V, Gᵀ U) undergoes with the factors. */
    public Balancing ofGradient() {
        return new Balancing(shape, /* ofLeft= */ ofRight, /* ofRight= */ ofLeft);
    }

    /** Changes a point in place. */
    public void apply(double[] point, Kernels kernels) {
        shape.left(point).times(ofLeft, kernels).copyTo(shape.left(point));
        if (!shape.semidefinite()) {
            shape.right(point).times(ofRight, kernels).copyTo(shape.right(point));
        }
    }

    /** Gives each column of two factors the same size in both. Those that carry offsets have other units than the rest. */
    public static void evenOut(Factor left, Factor right) {
        double[] leftSizes = left.columnSizes();
        double[] rightSizes = right.columnSizes();
        double[] ratios = new double[left.rank()];
        Arrays.setAll(ratios, c -> Math.sqrt(rightSizes[c]) / Math.sqrt(leftSizes[c]));
        left.scaleColumns(c -> ratios[c] > 0 && Double.isFinite(ratios[c]) ? ratios[c] : 0);
        right.scaleColumns(c -> ratios[c] > 0 && Double.isFinite(ratios[c]) ? 1 / ratios[c] : 0);
    }
}
