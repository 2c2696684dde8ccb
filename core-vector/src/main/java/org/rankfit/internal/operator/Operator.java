package org.rankfit.internal.operator;

import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Shape;

/**
 * The linear map A from matrices to measurements, applied to factors. It owns a workspace, so it serves one fit at a
 * time.
 */
public interface Operator extends AutoCloseable {

    int rows();

    int cols();

    int measurements();

    /** Returns the root mean square of A(E) over random matrices E of unit norm. */
    double gain();

    /** Returns what the user's operator was divided by to keep squares within range. */
    default double unit() {
        return 1;
    }

    /** Returns how many times larger than an output the terms are that cancel in it, and so its rounding. */
    default double cancellation() {
        return 1;
    }

    /** Sets out = A(left · rightᵀ). */
    void measure(Factor left, Factor right, double[] out);

    /** Returns A(left · rightᵀ) to a caller who wants only some of it. It holds until the factors change. */
    default IntToDoubleFunction outputs(Factor left, Factor right) {
        double[] outputs = new double[measurements()];
        measure(left, right, outputs);
        return position -> outputs[position];
    }

    /** Returns the matrix A*(values). It holds until {@code values} change or this is called again. */
    ImplicitMatrix adjoint(double[] values);

    /** Sets out = A(D Vᵀ + U Eᵀ), the first-order change of the outputs as the point (U, V) moves along (D, E). */
    default void measureChange(Shape shape, double[] point, double[] direction, double[] out) {
        measure(
                shape.left(direction).beside(shape.left(point)),
                shape.right(point).beside(shape.right(direction)),
                out);
    }

    /** Adds (G V, Gᵀ U) to {@code out}, where G = A*(values). This is the adjoint of {@link #measureChange}. */
    default void addPullback(Shape shape, double[] point, double[] values, double[] out) {
        ImplicitMatrix matrix = adjoint(values);
        matrix.addProduct(shape.right(point), shape.left(out));
        matrix.addTransposeProduct(shape.left(point), shape.right(out));
    }

    /**
     * Sets residuals = A(left · rightᵀ) − targets, and adds the gradient of half their sum of squares: with
     * G = A*(residuals), G · right to {@code leftOut} and Gᵀ · left to {@code rightOut}.
     */
    default void leastSquares(
            Factor left, Factor right, double[] targets, double[] residuals, Factor leftOut, Factor rightOut) {
        measure(left, right, residuals);
        for (int i = 0; i < residuals.length; i++) {
            residuals[i] -= targets[i];
        }
        ImplicitMatrix matrix = adjoint(residuals);
        matrix.addProduct(right, leftOut);
        matrix.addTransposeProduct(left, rightOut);
    }

    /**
     * Returns, for each row u of the left factor, the lower triangle of Σ weight·(∂A/∂u)(∂A/∂u)ᵀ or its expected value.
     * The caller may change the result, which holds until this is called again.
     */
    Blocks leftBlocks(double[] weights, Factor right);

    /** As {@link #leftBlocks}, for the right factor. */
    Blocks rightBlocks(double[] weights, Factor left);

    /** Returns the operator of the measurements at some positions, which must rise. */
    default Operator select(int[] positions) {
        return new Selection(this, positions);
    }

    /** Returns the bases in which a sensing design is even, unless it is so already. Each measurement counts by a factor. */
    default Optional<Whitening> whitening(IntToDoubleFunction rootWeight, boolean semidefinite) {
        return Optional.empty();
    }

    /** Returns the cell of each measurement, if each is of one cell. */
    default Optional<Cells> cells() {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
