package org.rankfit.internal.operator;

import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.LinearOperator;
import org.rankfit.spi.Matrix;

/** The map M → ⟨Aᵢ, M⟩, where each Aᵢ is one row of a stored matrix. */
final class SensingMatrices implements LinearOperator {

    /** Fewer entries than this do not pay for a thread. */
    private static final int ENTRIES_PER_PANEL = 1 << 18;

    /** Each panel keeps a partial sum as large as the unknown matrix, so it should hold many rows. */
    private static final int ROWS_PER_PANEL = 64;

    private static final int MAX_PANELS = 16;

    private final int rows;
    private final int cols;
    private final Matrix matrices;
    private final Machine machine;
    private final double[][] partialSums;

    SensingMatrices(int rows, int cols, Matrix matrices, Machine machine) {
        this.rows = rows;
        this.cols = cols;
        this.matrices = matrices;
        this.machine = machine;
        long worthwhile = Math.min(
                (long) matrices.rows() * matrices.cols() / ENTRIES_PER_PANEL, matrices.rows() / ROWS_PER_PANEL);
        partialSums = new double[(int) Math.max(1, Math.min(worthwhile, MAX_PANELS))][matrices.cols()];
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int cols() {
        return cols;
    }

    @Override
    public int measurements() {
        return matrices.rows();
    }

    @Override
    public void apply(double[] matrix, double[] out) {
        machine.workers()
                .run(partialSums.length, panel -> matrices.multiply(start(panel), start(panel + 1), matrix, out));
    }

    @Override
    public void adjoint(double[] values, double[] out) {
        machine.workers()
                .run(
                        partialSums.length,
                        panel -> matrices.multiplyTransposed(
                                start(panel), start(panel + 1), values, partialSums[panel]));
        for (double[] part : partialSums) {
            machine.axpy(1, part, out);
        }
    }

    private int start(int panel) {
        return Workers.partStart(panel, partialSums.length, matrices.rows());
    }
}
