package org.rankfit.formats;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.rankfit.spi.Kernels;
import org.rankfit.spi.Matrix;

/** A stack of sensing matrices, held by a backend. Closing releases them. */
public final class SensingMatrices implements AutoCloseable {
    /** A column-major array arrives in at least so many bands of cells, of which one is held at a time. */
    private static final int BANDS = 16;

    /** A band takes at most this share of the heap, which the matrices may exceed if they lie outside it. */
    private static final double BAND_SHARE = 0.125;

    private final int rows;
    private final int cols;
    private final Matrix matrix;

    private SensingMatrices(int rows, int cols, Matrix matrix) {
        this.rows = rows;
        this.cols = cols;
        this.matrix = matrix;
    }

    static SensingMatrices read(DenseArray array, Kernels kernels) throws IOException {
        int[] shape = array.shape;
        if (shape.length != 3 || Arrays.stream(shape).anyMatch(side -> side == 0)) {
            throw array.wrongShape("sensing matrices have the shape [measurements, rows, columns]");
        }
        long cells = (long) shape[1] * shape[2];
        if (cells > Limits.MEASUREMENTS) {
            throw array.wrongShape("a sensing matrix may have at most " + Limits.MEASUREMENTS + " cells");
        }
        SensingMatrices stack = new SensingMatrices(shape[1], shape[2], allocate(array, (int) cells, kernels));
        try {
            if (array.columnMajor) {
                stack.fillByCell(array);
            } else {
                stack.fillByMatrix(array);
            }
            return stack;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            stack.close();
            throw e;
        }
    }

    /** Only the backend knows where it keeps a matrix, and how much room is there. */
    private static Matrix allocate(DenseArray array, int cells, Kernels kernels) {
        try {
            return kernels.newMatrix(array.shape[0], cells);
        } catch (IllegalArgumentException e) {
            String way = kernels.name().equals("native") ? "" : ", or keep them outside it with --backend native";
            throw array.source.error("the sensing matrices do not fit: " + e.getMessage() + way, e);
        }
    }

    private void fillByMatrix(DenseArray array) throws IOException {
        double[] one = new double[rows * cols];
        for (int i = 0; i < count(); i++) {
            array.read(one);
            set(array, i, one);
        }
    }

    /** In column-major order no matrix is whole before the end, so each is fetched and extended band by band. */
    private void fillByCell(DenseArray array) throws IOException {
        int cells = rows * cols;
        double room = BAND_SHARE * (double) Runtime.getRuntime().maxMemory() / Double.BYTES / count();
        double[][] band = new double[(int) Math.max(1, Math.min(Math.ceil((double) cells / BANDS), room))][count()];
        double[] one = new double[cells];
        double[] ones = new double[count()];
        Arrays.fill(ones, 1);
        for (int first = 0; first < cells; first += band.length) {
            int length = Math.min(band.length, cells - first);
            for (int cell = 0; cell < length; cell++) {
                array.read(band[cell]);
            }
            for (int i = 0; i < count(); i++) {
                matrix.multiplyTransposed(i, i + 1, ones, one);
                for (int cell = 0; cell < length; cell++) {
                    int position = first + cell;
                    one[(position % rows) * cols + position / rows] = band[cell][i];
                }
                set(array, i, one);
            }
        }
    }

    private void set(DenseArray array, int index, double[] values) {
        for (int cell = 0; cell < values.length; cell++) {
            if (!Double.isFinite(values[cell])) {
                int first = array.firstId;
                throw array.source.error(
                        "the value at " + List.of(index + first, cell / cols + first, cell % cols + first) + " is "
                                + values[cell] + "; sensing matrices must be finite and have no gaps");
            }
        }
        matrix.setRow(index, values);
    }

    /** Returns the number of rows of each sensing matrix. */
    public int rows() {
        return rows;
    }

    /** Returns the number of columns of each sensing matrix. */
    public int cols() {
        return cols;
    }

    /** Returns the number of sensing matrices. */
    public int count() {
        return matrix.rows();
    }

    /** Returns a matrix whose row i is sensing matrix i, in row-major order. */
    public Matrix matrix() {
        return matrix;
    }

    @Override
    public void close() {
        matrix.close();
    }
}
