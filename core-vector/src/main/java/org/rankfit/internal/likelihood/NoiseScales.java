package org.rankfit.internal.likelihood;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;

/**
 * The noise's variance at each cell: one common level, times a factor for its row and one for its column. Each is its
 * squared errors over their degrees of freedom (MacKay, 1992), with gross errors left out. Rows are drawn together by
 * empirical Bayes, so that where they do not clearly differ, all have the factor 1; and so are columns.
 */
public final class NoiseScales {
    /** An error counts by (1 + x²/R²)⁻², so one of many times R standard deviations counts for nothing. */
    private static final float REACH = 5;

    /** The mean of a Gaussian's squares under those weights. */
    private static final double GAUSSIAN_SQUARE = gaussianSquare();

    private static final int STEPS = 3;

    /**
     * The common level resists change with so many degrees of freedom. Where the errors are nearly all doubt, they say
     * nothing of the noise, and must not drive it to zero.
     */
    private static final double INERTIA = 10;

    /** The common level keeps at least this share of itself in one call, so that the factors keep up. */
    private static final double FASTEST_FALL = 0.01;

    /** Factors whose variance is under this gain less than it costs to learn them. */
    private static final double EVEN = 0.01;

    /** Lines with fewer degrees of freedom than this say little about how much the lines differ. */
    private static final double TELLING = 10;

    /** A short line's cells both set its noise and are judged by it, so it needs this much prior whatever the rest show. */
    private static final double FEWEST_PRIOR_CELLS = 15;

    /** The log of a factor stays within this, so that a few exact columns do not take the common level with them. */
    private static final double WIDEST = 12;

    /** The log of a factor rises by at most this in a step. */
    private static final double LONGEST_STEP = 2;

    /** No value is further out than the root of this. */
    private static final float LARGEST = 1e12f;

    private static final int CLEAR_MAJORITY = 3;

    private final float[] rows;
    private final float[] cols;
    private float common;
    private float smallest;

    /** The relative variance of one degree of freedom's square: 2 for plain squares of Gaussian errors. */
    private double scatter = 2;

    /** What the cells of each row, or of each column, say of its noise. The sums of different cells add. */
    public static final class Sums {
        private final float[] squares;
        private final float[] freedom;

        /** The errors that are too large to count, less those that are not. */
        private final int[] majority;

        public Sums(int lines) {
            squares = new float[lines];
            freedom = new float[lines];
            majority = new int[lines];
        }

        public void add(Sums other) {
            for (int line = 0; line < squares.length; line++) {
                squares[line] += other.squares[line];
                freedom[line] += other.freedom[line];
                majority[line] += other.majority[line];
            }
        }
    }

    /** Takes the level to start from, and the lowest that it may fall to. */
    public NoiseScales(int rowCount, int colCount, double first, double smallest) {
        rows = new float[rowCount];
        cols = new float[colCount];
        Arrays.fill(rows, 1);
        Arrays.fill(cols, 1);
        common = (float) first;
        this.smallest = (float) smallest;
    }

    /** Sets the lowest variance that any cell may have from now on. */
    public void setSmallest(double variance) {
        smallest = (float) variance;
    }

    public double common() {
        return common;
    }

    /** Returns the rows' factors, for reading only. */
    public float[] rows() {
        return rows;
    }

    public float[] cols() {
        return cols;
    }

    /** Sets the noise of one row's cells. */
    public void describe(int row, Batch cells, int from, int to) {
        float level = common * rows[row];
        for (int k = from; k < to; k++) {
            cells.noise[k] = level * cols[cells.col[k]] + smallest;
        }
    }

    /** Adds the surprises of one row's cells to the sums of that row and of their columns. */
    public static void count(int row, Batch cells, int from, int to, Sums ofRows, Sums ofCols) {
        float squares = 0;
        float freedom = 0;
        int majority = 0;
        for (int k = from; k < to; k++) {
            float square = cells.surprise[k] * cells.surprise[k];
            float counted = cells.share[k] * heed(square);
            squares += counted * square;
            freedom += counted;
            ofCols.squares[cells.col[k]] += counted * square;
            ofCols.freedom[cells.col[k]] += counted;
            int vote = square > REACH * REACH / 2 ? 1 : -1;
            majority += vote;
            ofCols.majority[cells.col[k]] += vote;
        }
        ofRows.squares[row] += squares;
        ofRows.freedom[row] += freedom;
        ofRows.majority[row] += majority;
    }

    /** Fits the common level to a sample's surprises, and updates the sample's noise. */
    public void learnLevel(Batch sample) {
        float factor = 1;
        for (int step = 0; step < STEPS; step++) {
            double squares = 0;
            double fourths = 0;
            double freedom = 0;
            for (int k = 0; k < sample.size; k++) {
                float inverse = 1 / (1 + (factor - 1) * sample.share[k]);
                float square = sample.surprise[k] * sample.surprise[k] * inverse;
                float counted = factor * sample.share[k] * inverse * heed(square);
                float excess = counted * (square / (float) GAUSSIAN_SQUARE - 1);
                squares += counted * square;
                fourths += excess * excess;
                freedom += counted;
            }
            if (freedom > 0) {
                factor = (float)
                        Math.max(factor * (squares / GAUSSIAN_SQUARE + INERTIA) / (freedom + INERTIA), FASTEST_FALL);
                scatter = (fourths + 2) / (freedom + 1);
            }
        }
        factor = Math.min(Math.max(factor, smallest / common), LARGEST / common);
        common *= factor;
        for (int k = 0; k < sample.size; k++) {
            sample.noise[k] = Math.max(sample.noise[k] - smallest, 0) * factor + smallest;
        }
    }

    /** Fits the rows' and the columns' factors to the sums of all the cells. */
    public void learnLines(Sums ofRows, Sums ofCols) {
        common = (float) Math.max(common * learn(rows, ofRows) * learn(cols, ofCols), smallest);
    }

    /** Fits the factors to errors that are all noise, of cells in any order. */
    public void learnLines(float[] errors, IntUnaryOperator rowOf, IntUnaryOperator colOf) {
        Sums ofRows = new Sums(rows.length);
        Sums ofCols = new Sums(cols.length);
        Batch cell = new Batch(1);
        cell.share[0] = 1;
        for (int i = 0; i < errors.length; i++) {
            int row = rowOf.applyAsInt(i);
            cell.col[0] = colOf.applyAsInt(i);
            describe(row, cell, 0, 1);
            cell.surprise[0] = errors[i] / (float) Math.sqrt(cell.noise[0]);
            count(row, cell, 0, 1, ofRows, ofCols);
        }
        learnLines(ofRows, ofCols);
    }

    /** Returns the roots of some factors. */
    public static double[] deviations(float[] factors) {
        return IntStream.range(0, factors.length)
                .mapToDouble(line -> Math.sqrt(factors[line]))
                .toArray();
    }

    /**
     * Takes a step towards each factor's own estimate, and shrinks its log by a prior of ν cells' worth. Returns the
     * geometric mean that the factors gave up to the common level.
     */
    private double learn(float[] factors, Sums sums) {
        double squares = Double.MIN_NORMAL;
        double freedom = Double.MIN_NORMAL;
        for (int line = 0; line < factors.length; line++) {
            squares += sums.squares[line];
            freedom += sums.freedom[line];
        }
        double[] logs = new double[factors.length];
        for (int line = 0; line < factors.length; line++) {
            double ratio = (sums.squares[line] * freedom / squares + Float.MIN_NORMAL)
                    / (sums.freedom[line] + Float.MIN_NORMAL);
            // Gross errors are a minority. A line that has little else is noisy, and each of its cells says so.
            boolean isNoisy = sums.majority[line] > CLEAR_MAJORITY;
            if (isNoisy) {
                sums.freedom[line] += sums.majority[line];
            }
            logs[line] = StrictMath.log(factors[line]) + (isNoisy ? LONGEST_STEP : Math.min(ratio - 1, LONGEST_STEP));
            logs[line] = Sizes.clip(logs[line], WIDEST);
        }
        double priorCells = Math.max(scatter / unevenness(logs, sums.freedom), FEWEST_PRIOR_CELLS);
        double level = 0;
        for (int line = 0; line < factors.length; line++) {
            // The prior's pull levels off, as Huber's does, so that a line may be far from the rest.
            double pull = logs[line] / (1 + sums.freedom[line] / priorCells);
            logs[line] -= Sizes.clip(pull, priorCells / sums.freedom[line]);
            level += sums.freedom[line] * logs[line] / freedom;
        }
        for (int line = 0; line < factors.length; line++) {
            factors[line] = (float) StrictMath.exp(logs[line] - level);
        }
        return StrictMath.exp(level);
    }

    /** Returns the variance of the true factors' logs, beyond two standard errors of what chance would give. */
    private double unevenness(double[] logs, float[] freedom) {
        double excess = 0;
        double chance = 0;
        double total = Double.MIN_NORMAL;
        for (int line = 0; line < logs.length; line++) {
            double telling = freedom[line] / (freedom[line] + TELLING);
            double expected = telling * scatter / (freedom[line] + TELLING);
            double deviation = telling * logs[line];
            excess += deviation * deviation - expected;
            chance += 2 * expected * expected;
            total += telling * telling;
        }
        return Math.max((excess - 2 * Math.sqrt(chance)) / total - EVEN, 0);
    }

    private static float heed(float square) {
        float inside = REACH * REACH / (REACH * REACH + square);
        return inside * inside;
    }

    private static double gaussianSquare() {
        double squares = 0;
        double total = 0;
        for (float x = 0.0625f; x < 8; x += 0.125f) {
            double mass = StrictMath.exp(-x * x / 2) * heed(x * x);
            squares += mass * x * x;
            total += mass;
        }
        return squares / total;
    }
}
