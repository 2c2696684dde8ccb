package org.rankfit.cli.simulate;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rankfit.Problem;

/**
 * A test problem and its truth M = U Vᵀ, where U and V are standard normal. The same seed gives the same bits on every
 * JVM, and the same truth and design under every noise. Arrays may be huge, so they are shared and not copied.
 */
public final class Simulation {

    /** The longest array that every JVM allocates. */
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    private final double[][] leftFactor;
    private final double[][] rightFactor;
    private final @Nullable SampledCells cells;
    private final double @Nullable [][] matrices;
    private final double[] values;
    private final double cleanDeviation;
    private final double sigma;
    private final boolean psd;

    private Simulation(Shape shape, boolean sensing, double oversampling, Noise noise, double level, long seed) {
        if (!(level >= 0 && Double.isFinite(level))) {
            throw new IllegalArgumentException("the noise level must be finite and at least 0, but is " + level);
        }
        int count = shape.measurements(oversampling, sensing);
        psd = shape.psd;
        Draws draws = new Draws(seed).split();
        leftFactor = draws.gaussians(shape.rows, shape.rank);
        rightFactor = shape.psd ? leftFactor : draws.gaussians(shape.cols, shape.rank);
        if (sensing) {
            cells = null;
            matrices = draws.gaussians(count, shape.rows * shape.cols);
            values = measure(matrices, leftFactor, rightFactor);
        } else {
            cells = new SampledCells(shape.rows, shape.cols, count, draws);
            matrices = null;
            values = measure(cells, leftFactor, rightFactor);
        }
        cleanDeviation = deviation(values);
        sigma = noise == Noise.NONE ? 0 : level * cleanDeviation;
        for (int i = 0; i < count; i++) {
            values[i] += noise.draw(draws, sigma, cleanDeviation);
        }
    }

    /**
     * Samples distinct cells uniformly.
     *
     * @param oversampling measurements for each of the rank·(rows + cols − rank) degrees of freedom
     * @param level the noise's scale σ, as a share of the clean measurements' standard deviation
     */
    public static Simulation completion(
            int rows, int cols, int rank, double oversampling, Noise noise, double level, long seed) {
        return new Simulation(new Shape(rows, cols, rank, false), false, oversampling, noise, level, seed);
    }

    /**
     * Takes inner products with standard normal matrices.
     *
     * @param psd whether V = U, which leaves rows·rank − rank·(rank − 1)/2 degrees of freedom
     * @param oversampling measurements for each degree of freedom
     * @param level the noise's scale σ, as a share of the clean measurements' standard deviation
     */
    public static Simulation sensing(
            int rows, int cols, int rank, boolean psd, double oversampling, Noise noise, double level, long seed) {
        return new Simulation(new Shape(rows, cols, rank, psd), true, oversampling, noise, level, seed);
    }

    /** Returns the noisy measurements as a problem to fit. */
    public Problem problem() {
        int rows = leftFactor.length;
        int cols = rightFactor.length;
        Problem problem = matrices == null
                ? Problem.completion(rows, cols, rowIndex(), colIndex(), values)
                : Problem.sensing(rows, cols, matrices, values);
        return psd ? problem.asPositiveSemidefinite() : problem;
    }

    /** Returns the row of each cell of a completion problem. */
    public int[] rowIndex() {
        return cells().rowIndex;
    }

    /** Returns the column of each cell of a completion problem. */
    public int[] colIndex() {
        return cells().colIndex;
    }

    /** Returns the matrices of a sensing problem, each in row-major order. */
    public double[][] matrices() {
        if (matrices == null) {
            throw new IllegalStateException("a completion problem has cells, not sensing matrices");
        }
        return matrices;
    }

    /** Returns the noisy measurements. */
    public double[] values() {
        return values;
    }

    /** Returns the true U, rows × rank. */
    public double[][] leftFactor() {
        return leftFactor;
    }

    /** Returns the true V, cols × rank. */
    public double[][] rightFactor() {
        return rightFactor;
    }

    /** Returns one row of the true matrix. */
    public double[] trueRow(int row) {
        return productRow(leftFactor[row], rightFactor);
    }

    /** Returns the noise's scale σ, which is 0 without noise. */
    public double sigma() {
        return sigma;
    }

    /** Returns the standard deviation of the measurements before noise was added. */
    public double cleanDeviation() {
        return cleanDeviation;
    }

    /** Returns ‖left·rightᵀ − M‖ / ‖M‖ in the Frobenius norm, to rounding and without forming either matrix. */
    public double relativeError(double[][] left, double[][] right) {
        if (left.length != leftFactor.length
                || right.length != rightFactor.length
                || left[0].length != right[0].length) {
            throw new IllegalArgumentException("the factors must have " + leftFactor.length + " and "
                    + rightFactor.length + " rows, and equally many columns");
        }
        return FactorDistance.relative(leftFactor, rightFactor, left, right);
    }

    private SampledCells cells() {
        if (cells == null) {
            throw new IllegalStateException("a sensing problem has sensing matrices, not cells");
        }
        return cells;
    }

    private static double[] measure(SampledCells cells, double[][] left, double[][] right) {
        double[] values = new double[cells.rowIndex.length];
        for (int i = 0; i < values.length; i++) {
            double[] leftRow = left[cells.rowIndex[i]];
            values[i] = FactorDistance.dot(leftRow, right[cells.colIndex[i]], 0, leftRow.length);
        }
        return values;
    }

    private static double[] measure(double[][] matrices, double[][] left, double[][] right) {
        double[] truth = new double[left.length * right.length];
        for (int row = 0; row < left.length; row++) {
            System.arraycopy(productRow(left[row], right), 0, truth, row * right.length, right.length);
        }
        double[] values = new double[matrices.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = FactorDistance.dot(matrices[i], truth, 0, truth.length);
        }
        return values;
    }

    private static double[] productRow(double[] leftRow, double[][] right) {
        double[] row = new double[right.length];
        for (int col = 0; col < row.length; col++) {
            row[col] = FactorDistance.dot(leftRow, right[col], 0, leftRow.length);
        }
        return row;
    }

    private static double deviation(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        double mean = sum / values.length;
        double squares = 0;
        for (double value : values) {
            squares += (value - mean) * (value - mean);
        }
        return Math.sqrt(squares / values.length);
    }

    private record Shape(int rows, int cols, int rank, boolean psd) {

        Shape {
            if (rows < 1 || cols < 1) {
                throw new IllegalArgumentException("the shape must be at least 1 x 1, but is " + rows + " x " + cols);
            }
            if (rank < 1 || rank > Math.min(rows, cols)) {
                throw new IllegalArgumentException(
                        "the rank must be from 1 to " + Math.min(rows, cols) + ", but is " + rank);
            }
            if (psd && rows != cols) {
                throw new IllegalArgumentException(
                        "a positive semidefinite matrix must be square, but the shape is " + rows + " x " + cols);
            }
        }

        int measurements(double oversampling, boolean sensing) {
            double freedom = psd ? rank * (rows - (rank - 1) / 2.0) : rank * ((double) rows + cols - rank);
            long entries = (long) rows * cols;
            if (sensing && entries > LONGEST_ARRAY) {
                throw new IllegalArgumentException("a sensing matrix of " + rows + " x " + cols + " is too large");
            }
            long most = sensing ? LONGEST_ARRAY : Math.min(entries, LONGEST_ARRAY);
            long count = Math.round(oversampling * freedom);
            if (count < 1 || count > most) {
                throw new IllegalArgumentException(String.format(
                        Locale.ROOT,
                        "oversampling %s asks for %,d measurements, but this problem takes 1 to %,d; "
                                + "choose an oversampling above 0 and up to %s",
                        oversampling,
                        count,
                        most,
                        Math.floor(100 * most / freedom) / 100));
            }
            return (int) count;
        }
    }
}
