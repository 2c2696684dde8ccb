package org.rankfit.internal.algebra;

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
}
