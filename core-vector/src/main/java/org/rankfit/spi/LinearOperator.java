package org.rankfit.spi;

/**
 * A linear map from matrices to measurements. Matrices are row-major arrays of {@code rows() * cols()} entries.
 * One fit calls it from one thread; an operator that concurrent fits share must be thread-safe.
 */
public interface LinearOperator {

    /** Returns the number of rows of the unknown matrix. */
    int rows();

    /** Returns the number of columns of the unknown matrix. */
    int cols();

    /** Returns the number of measurements. */
    int measurements();

    /** Writes A(matrix) into {@code out}, which arrives filled with zeros. */
    void apply(double[] matrix, double[] out);

    /** Writes A*(values) into {@code out}, which arrives filled with zeros, so that ⟨A(M), y⟩ = ⟨M, A*(y)⟩. */
    void adjoint(double[] values, double[] out);
}
