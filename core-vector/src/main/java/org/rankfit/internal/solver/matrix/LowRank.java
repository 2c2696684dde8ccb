package org.rankfit.internal.solver.matrix;

import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.operator.Operator;
import org.rankfit.spi.Kernels;

/** An iterate of a matrix-space solver, kept as its singular triplets. Zero has one triplet, of value zero. */
record LowRank(Svd svd, Kernels kernels) {

    static LowRank zero(Shape shape, Kernels kernels) {
        return new LowRank(
                new Svd(Factor.zeros(shape.rows(), 1), new double[1], Factor.zeros(shape.cols(), 1)), kernels);
    }

    int rank() {
        return svd.values().length;
    }

    double squaredNorm() {
        return kernels.dot(svd.values(), 0, svd.values(), 0, rank());
    }

    void measure(Operator operator, double[] out) {
        operator.measure(scaled(svd.left()), svd.right(), out);
    }

    /** Returns this + scale·other, without forming it. */
    ImplicitMatrix plus(double scale, ImplicitMatrix other) {
        return ImplicitMatrix.of(
                other.rows(),
                other.cols(),
                (in, out) ->
                        out.add(scale, other.times(in), kernels).add(1, through(svd.right(), svd.left(), in), kernels),
                (in, out) -> out.add(scale, other.transposeTimes(in), kernels)
                        .add(1, through(svd.left(), svd.right(), in), kernels));
    }

    /**
     * Returns ‖this − other‖², split into the parts inside and outside the span of this one's right vectors. Expanding
     * the square instead would lose half the digits.
     */
    double squaredDistance(LowRank other) {
        Factor overlap = other.svd.right().transposeTimes(svd.right(), kernels);
        Factor inside = other.scaled(other.svd.left()).times(overlap, kernels).add(-1, scaled(svd.left()), kernels);
        Factor otherRight = other.scaled(other.svd.right());
        Factor outside = otherRight.add(
                -1, svd.right().times(svd.right().transposeTimes(otherRight, kernels), kernels), kernels);
        return inside.dot(inside, kernels) + outside.dot(outside, kernels);
    }

    /** Returns to · Σ · fromᵀ · in. */
    private Factor through(Factor from, Factor to, Factor in) {
        return to.times(from.transposeTimes(in, kernels).scaleRows(c -> svd.values()[c]), kernels);
    }

    private Factor scaled(Factor vectors) {
        return vectors.withRank(rank()).scaleColumns(c -> svd.values()[c]);
    }
}
