package org.rankfit.internal.operator;

import java.util.function.Function;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.LinearOperator;
import org.rankfit.spi.Matrix;

/** A design whose every measurement may depend on the whole matrix. */
public final class Sensing implements Design {

    private final int rows;
    private final int cols;
    private final int measurements;
    private final Function<Machine, Operator> opener;

    private Sensing(int rows, int cols, int measurements, Function<Machine, Operator> opener) {
        this.rows = rows;
        this.cols = cols;
        this.measurements = measurements;
        this.opener = opener;
    }

    /** Measures with a user's operator. */
    public static Sensing of(LinearOperator map) {
        return new Sensing(
                map.rows(),
                map.cols(),
                map.measurements(),
                machine -> new DenseOperator(map, machine.kernels(), () -> {}));
    }

    /** Measures with the rows of a matrix that stays the caller's. */
    public static Sensing of(int rows, int cols, Matrix matrices) {
        return new Sensing(
                rows,
                cols,
                matrices.rows(),
                machine -> new DenseOperator(
                        new SensingMatrices(rows, cols, matrices, machine), machine.kernels(), () -> {}));
    }

    /** Measures with arrays, which each fit loads into its backend's storage. */
    public static Sensing of(int rows, int cols, double[][] matrices) {
        return new Sensing(rows, cols, matrices.length, machine -> {
            Matrix stored = machine.kernels().newMatrix(matrices.length, rows * cols);
            try {
                for (int i = 0; i < matrices.length; i++) {
                    Workers.checkInterrupt(Thread.currentThread());
                    stored.setRow(i, matrices[i]);
                }
                return new DenseOperator(
                        new SensingMatrices(rows, cols, stored, machine), machine.kernels(), stored::close);
            } catch (RuntimeException | Error e) {
                stored.close();
                throw e;
            }
        });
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
        return measurements;
    }

    @Override
    public Operator open(Machine machine) {
        return opener.apply(machine);
    }
}
