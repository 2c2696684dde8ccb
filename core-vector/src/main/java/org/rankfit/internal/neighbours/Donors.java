package org.rankfit.internal.neighbours;

import java.util.Arrays;

/**
 * The rows among which neighbours are sought, with their gaps filled. A cell's doubt is the variance of its fill's
 * error, and is zero only where the cell was measured. Both are held by column and in single precision, so that the
 * search is a loop that the compiler turns into vector code.
 */
final class Donors {

    /** Neighbours of a gap. Their cost grows faster than their square, and more of them gain under 1%. */
    static final int NEAREST = 24;

    /** The covariance is shrunk as if by so many more rows of independent columns, which makes it definite. */
    private static final double PRIOR_ROWS = 3;

    /** Keeps a fill's doubt from zero, which marks a measured cell. */
    private static final double LEAST_DOUBT = 1e-12;

    static final double MOST_DOUBT = LocalFit.FARTHEST * LocalFit.FARTHEST;

    final int rows;
    final int cols;
    final float[][] values;
    final float[][] doubts;

    /** The second moments of the columns, with the doubts and the {@link #ridge} on the diagonal. */
    final double[][] covariance;

    final double ridge;

    /** For each column, where the search starts: at zero for a row that has it, and at infinity for the others. */
    private final float[][] starts;

    /** Takes over arrays that are indexed by column, then row. */
    Donors(float[][] values, float[][] doubts) {
        this.values = values;
        this.doubts = doubts;
        cols = values.length;
        rows = values[0].length;
        ridge = PRIOR_ROWS / rows;
        covariance = new double[cols][cols];
        starts = new float[cols][rows];
        for (int col = 0; col < cols; col++) {
            for (int other = 0; other <= col; other++) {
                covariance[col][other] = meanProduct(values[col], values[other]);
                covariance[other][col] = covariance[col][other];
            }
            covariance[col][col] += ridge;
            for (int row = 0; row < rows; row++) {
                covariance[col][col] += doubts[col][row] / (double) rows;
                starts[col][row] = measured(row, col) ? 0 : Float.POSITIVE_INFINITY;
            }
        }
    }

    /** Writes a fill and its doubt into one column's arrays, within the range that donors keep. */
    static void fill(float[] values, float[] doubts, int row, double value, double doubt) {
        values[row] = (float) Math.max(-LocalFit.FARTHEST, Math.min(value, LocalFit.FARTHEST));
        doubts[row] = (float) Math.max(LEAST_DOUBT, Math.min(doubt, MOST_DOUBT));
    }

    boolean measured(int row, int col) {
        return doubts[col][row] == 0;
    }

    /** Returns the rows that have a column, or those that lack it. */
    int[] rowsWhere(int col, boolean measured) {
        int[] found = new int[rows];
        int count = 0;
        for (int row = 0; row < rows; row++) {
            if (measured(row, col) == measured) {
                found[count++] = row;
            }
        }
        return Arrays.copyOf(found, count);
    }

    /** Returns a row with NaN at its gaps. */
    double[] row(int row) {
        double[] cells = new double[cols];
        for (int col = 0; col < cols; col++) {
            cells[col] = measured(row, col) ? values[col][row] : Double.NaN;
        }
        return cells;
    }

    /** Returns the nearest rows that have the target column, by the given features. {@code except} may be −1. */
    int[] nearest(double[] row, int[] features, int target, Metric metric, int except) {
        float[] distances = starts[target].clone();
        float doubtWeight = (float) metric.doubt();
        for (int col : features) {
            addSquares(values[col], doubts[col], (float) row[col], (float) metric.weight(col), doubtWeight, distances);
        }
        if (except >= 0) {
            distances[except] = Float.POSITIVE_INFINITY;
        }
        return smallest(distances);
    }

    private static void addSquares(
            float[] values, float[] doubts, float centre, float weight, float doubtWeight, float[] distances) {
        for (int i = 0; i < distances.length; i++) {
            float difference = values[i] - centre;
            distances[i] += weight * (difference * difference + doubtWeight * doubts[i]);
        }
    }

    private static int[] smallest(float[] distances) {
        int[] best = new int[NEAREST];
        float[] sorted = new float[NEAREST];
        Arrays.fill(sorted, Float.POSITIVE_INFINITY);
        float worst = Float.POSITIVE_INFINITY;
        for (int i = 0; i < distances.length; i++) {
            if (distances[i] < worst) {
                worst = insert(i, distances[i], best, sorted);
            }
        }
        return best;
    }

    /** Puts a row in its place among the best, and returns the distance of the last of them. */
    private static float insert(int row, float distance, int[] best, float[] sorted) {
        int place = NEAREST - 1;
        for (; place > 0 && sorted[place - 1] > distance; place--) {
            sorted[place] = sorted[place - 1];
            best[place] = best[place - 1];
        }
        sorted[place] = distance;
        best[place] = row;
        return sorted[NEAREST - 1];
    }

    private static double meanProduct(float[] x, float[] y) {
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += (double) x[i] * y[i];
        }
        return sum / x.length;
    }
}
