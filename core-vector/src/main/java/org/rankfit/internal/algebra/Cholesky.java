package org.rankfit.internal.algebra;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.spi.Kernels;

/**
 * Solves a dense positive definite system by A = RᵀR. The upper triangle lies in strips of a few columns, each
 * row-major, so that all that is above a tile is one packed matrix, and nearly all the work is {@link Kernels#gemm}.
 */
public final class Cholesky {
    /** Columns in a strip: a whole number of the matrix product's tiles, and few enough that little is left to axpy. */
    private static final int WIDTH = 32;

    private final int size;
    private final double[][] strips;

    /** Makes a matrix of zeros. */
    public Cholesky(int size) {
        this.size = size;
        strips = new double[(size + WIDTH - 1) / WIDTH][];
        Arrays.setAll(strips, strip -> new double[(strip + 1) * WIDTH * WIDTH]);
    }

    /** Sets an entry with row ≤ col. */
    public void set(int row, int col, double value) {
        strips[col / WIDTH][row * WIDTH + col % WIDTH] = value;
    }

    /** Becomes the factor R of another matrix plus a diagonal. Returns false if that sum is not positive definite. */
    public boolean factorise(Cholesky matrix, IntToDoubleFunction diagonal, Machine machine) {
        for (int strip = 0; strip < strips.length; strip++) {
            System.arraycopy(matrix.strips[strip], 0, strips[strip], 0, strips[strip].length);
        }
        for (int i = 0; i < size; i++) {
            set(i, i, get(i, i) + diagonal.applyAsDouble(i));
        }
        for (int tile = 0; tile < strips.length; tile++) {
            int pivots = tile;
            if (!finishTile(pivots, pivots, machine.kernels())) {
                return false;
            }
            machine.workers().run(strips.length - tile - 1, i -> finishTile(pivots, pivots + 1 + i, machine.kernels()));
        }
        return true;
    }

    /** Replaces b by the solution of RᵀR x = b. */
    public void solve(double[] b) {
        for (int col = 0; col < size; col++) {
            double sum = b[col];
            for (int row = 0; row < col; row++) {
                sum -= get(row, col) * b[row];
            }
            b[col] = sum / get(col, col);
        }
        for (int col = size - 1; col >= 0; col--) {
            b[col] /= get(col, col);
            for (int row = 0; row < col; row++) {
                b[row] -= get(row, col) * b[col];
            }
        }
    }

    private double get(int row, int col) {
        return strips[col / WIDTH][row * WIDTH + col % WIDTH];
    }

    /** Turns one tile of a strip into R's, given the tiles above it and, unless it is that one, the diagonal tile. */
    private boolean finishTile(int tile, int strip, Kernels kernels) {
        double[] pivots = strips[tile];
        double[] target = strips[strip];
        int first = tile * WIDTH;
        if (tile > 0) {
            double[] above = new double[WIDTH * WIDTH];
            kernels.gemm(true, false, WIDTH, WIDTH, first, pivots, 0, target, 0, above, 0);
            kernels.axpy(-1, above, 0, target, first * WIDTH, above.length);
        }
        for (int row = first; row < Math.min(first + WIDTH, size); row++) {
            for (int earlier = first; earlier < row; earlier++) {
                kernels.axpy(-get(earlier, row), target, earlier * WIDTH, target, row * WIDTH, WIDTH);
            }
            double pivot = tile == strip ? Math.sqrt(get(row, row)) : get(row, row);
            if (!(pivot > 0)) {
                return false;
            }
            double reciprocal = 1 / pivot;
            for (int i = row * WIDTH; i < (row + 1) * WIDTH; i++) {
                target[i] *= reciprocal;
            }
        }
        return true;
    }
}
