package org.rankfit.internal.neighbours;

import static org.rankfit.internal.neighbours.Donors.NEAREST;
import static org.rankfit.internal.neighbours.SmallCholesky.axpy;
import static org.rankfit.internal.neighbours.SmallCholesky.dot;

import java.util.Arrays;
import org.rankfit.internal.kernels.ScalarMath;

/**
 * Estimates a group of columns in one row, as a plane plus a bend. The plane is the regression, over all donors, on
 * just those features that this row has. The bend is a Gaussian process through the nearest donors' departures from
 * that plane, as in a nearest-neighbour Gaussian process.
 */
final class LocalFit {

    /** A standardised value beyond this has no neighbours, and its square would swamp the others' digits. */
    static final double FARTHEST = 1e3;

    /** The row itself follows its neighbours in the arrays below. */
    private static final int SELF = NEAREST;

    /** Keeps the root's slope finite between equal rows. */
    private static final double LEAST_SQUARE = 1e-9;

    /** Leverage is found from filled rows, so it can pass 1, where leaving the row out would divide by zero. */
    private static final double MOST_LEVERAGE = 0.5;

    /** The two parts of the estimate, for each column of the group. */
    final double[] plane;

    final double[] bend;

    private final Donors donors;
    private final Metric metric;
    private final int[] features;
    private final int[] nearest;

    /** √w·z for each neighbour and feature. */
    private final double[][] offsets = new double[NEAREST + 1][];

    /** doubt·Σ w·v for each neighbour. */
    private final double[] blurs = new double[NEAREST + 1];

    /** For each pair, the exponential's derivative by the squared distance. */
    private final double[][] slopes = new double[NEAREST + 1][];

    private final double[][] departures;
    private final SmallCholesky system;

    /** What each neighbour's departure counts in the bend, and −1 for the row itself. */
    private final double[] shares;

    /** Fits a row. If it is the donor {@code leftOut}, and not −1, its own values in the targets have no say. */
    LocalFit(Donors donors, int[] targets, Metric metric, double[] row, int leftOut) {
        this.donors = donors;
        this.metric = metric;
        features = features(row, targets);
        nearest = donors.nearest(row, features, targets[0], metric, leftOut);
        plane = new double[targets.length];
        bend = new double[targets.length];
        departures = new double[targets.length][];
        fitPlanes(targets, row, leftOut >= 0);

        double[][] covariances = new double[NEAREST][];
        double[] roots = new double[features.length];
        for (int k = 0; k < roots.length; k++) {
            roots[k] = Math.sqrt(metric.weight(features[k]));
        }
        double[] squares = new double[NEAREST + 1];
        offsets[SELF] = new double[features.length];
        for (int a = 0; a < NEAREST; a++) {
            place(a, row, roots);
            squares[a] = dot(offsets[a], offsets[a], features.length);
            covariances[a] = covariances(a, squares);
        }
        system = new SmallCholesky(covariances, NEAREST, metric.noise());
        shares = system.solve(covariances(SELF, squares));
        shares[SELF] = -1;
        for (int t = 0; t < targets.length; t++) {
            bend[t] = dot(shares, departures[t], NEAREST);
        }
    }

    /** Returns whether a row has something to be compared by, and no value too far out. */
    static boolean suits(double[] table, int from, int cols) {
        boolean any = false;
        for (int i = from; i < from + cols; i++) {
            if (Math.abs(table[i]) > FARTHEST) {
                return false;
            }
            any |= !Double.isNaN(table[i]);
        }
        return any;
    }

    /**
     * Returns the gradient of Σ pulls[t]·bend[t] by the metric's logarithms. With C the covariance of the neighbours
     * and the row, s the shares and q the neighbours' C⁻¹·Σ pulls·departures, the differential is −sᵀ·dC·q.
     */
    double[] gradient(double[] pulls) {
        double[] pulled = new double[NEAREST + 1];
        for (int t = 0; t < pulls.length; t++) {
            axpy(pulls[t], departures[t], pulled, NEAREST);
        }
        double[] dual = system.solve(pulled);
        double[] byWeight = new double[features.length];
        double[] byBlur = new double[NEAREST + 1];
        double[] sharedOffset = new double[features.length];
        double[] dualOffset = new double[features.length];
        for (int a = 0; a <= SELF; a++) {
            addPairs(a, dual, byWeight, byBlur);
            axpy(shares[a], offsets[a], sharedOffset, features.length);
            axpy(dual[a], offsets[a], dualOffset, features.length);
        }
        double[] gradient = new double[Metric.FIRST_WEIGHT + donors.cols];
        gradient[Metric.NOISE] = -metric.noise() * dot(shares, dual, NEAREST);
        gradient[Metric.DOUBT] = dot(byBlur, blurs, NEAREST);
        for (int k = 0; k < features.length; k++) {
            int col = features[k];
            double byTrend = -metric.trend() * sharedOffset[k] * dualOffset[k];
            double byDoubt = metric.weight(col) * metric.doubt() * sumOverNearest(byBlur, donors.doubts[col]);
            gradient[Metric.FIRST_WEIGHT + col] = byWeight[k] + byTrend + byDoubt;
            gradient[Metric.SCALE] += gradient[Metric.FIRST_WEIGHT + col];
            gradient[Metric.TREND] += byTrend;
        }
        return gradient;
    }

    private static int[] features(double[] row, int[] targets) {
        int[] found = new int[row.length];
        int count = 0;
        for (int col = 0; col < row.length; col++) {
            if (!Double.isNaN(row[col]) && Arrays.binarySearch(targets, col) < 0) {
                found[count++] = col;
            }
        }
        return Arrays.copyOf(found, count);
    }

    private void fitPlanes(int[] targets, double[] row, boolean leftOut) {
        int size = features.length;
        double[][] among = new double[size][];
        for (int k = 0; k < size; k++) {
            among[k] = atFeatures(donors.covariance[features[k]], k + 1);
        }
        SmallCholesky regression = new SmallCholesky(among, size, donors.ridge);
        double[] known = atFeatures(row, size);
        for (int t = 0; t < targets.length; t++) {
            double[] coefficients = regression.solve(atFeatures(donors.covariance[targets[t]], size));
            if (leftOut) {
                // Sherman and Morrison's formula takes the row out of the regression.
                double[] influence = regression.solve(known);
                double leverage = Math.min(dot(influence, known, size) / donors.rows, MOST_LEVERAGE);
                double error = (row[targets[t]] - dot(coefficients, known, size)) / (1 - leverage);
                axpy(-error / donors.rows, influence, coefficients, size);
            }
            plane[t] = dot(coefficients, known, size);
            departures[t] = new double[NEAREST];
            addAtNearest(1, donors.values[targets[t]], departures[t]);
            for (int k = 0; k < size; k++) {
                addAtNearest(-coefficients[k], donors.values[features[k]], departures[t]);
            }
        }
    }

    private void place(int a, double[] row, double[] roots) {
        double[] offset = new double[features.length];
        double blur = 0;
        for (int k = 0; k < offset.length; k++) {
            int col = features[k];
            offset[k] = roots[k] * (donors.values[col][nearest[a]] - row[col]);
            blur += roots[k] * roots[k] * donors.doubts[col][nearest[a]];
        }
        offsets[a] = offset;
        blurs[a] = metric.doubt() * blur;
    }

    /** Returns a neighbour's covariances with those before it and itself, and notes their slopes. */
    private double[] covariances(int a, double[] squares) {
        double[] covariances = new double[a + 1];
        slopes[a] = new double[a];
        for (int b = 0; b < a; b++) {
            double product = dot(offsets[a], offsets[b], features.length);
            double square = Math.max(squares[a] + squares[b] - 2 * product, 0) + blurs[a] + blurs[b];
            double distance = Math.sqrt(square + LEAST_SQUARE);
            double likeness = ScalarMath.exp(-distance);
            covariances[b] = likeness + metric.trend() * product;
            slopes[a][b] = -likeness / (2 * distance);
        }
        covariances[a] = 1 + metric.noise() + metric.trend() * squares[a];
        return covariances;
    }

    private void addPairs(int a, double[] dual, double[] byWeight, double[] byBlur) {
        for (int b = 0; b < a; b++) {
            double bySquare = -(shares[a] * dual[b] + shares[b] * dual[a]) * slopes[a][b];
            byBlur[a] += bySquare;
            byBlur[b] += bySquare;
            addSquares(bySquare, offsets[a], offsets[b], byWeight);
        }
    }

    private static void addSquares(double factor, double[] x, double[] y, double[] sums) {
        for (int k = 0; k < sums.length; k++) {
            double difference = x[k] - y[k];
            sums[k] += factor * difference * difference;
        }
    }

    private double[] atFeatures(double[] row, int count) {
        double[] picked = new double[count];
        for (int k = 0; k < count; k++) {
            picked[k] = row[features[k]];
        }
        return picked;
    }

    private void addAtNearest(double factor, float[] column, double[] sums) {
        for (int a = 0; a < NEAREST; a++) {
            sums[a] += factor * column[nearest[a]];
        }
    }

    private double sumOverNearest(double[] factors, float[] column) {
        double sum = 0;
        for (int a = 0; a < NEAREST; a++) {
            sum += factors[a] * column[nearest[a]];
        }
        return sum;
    }
}
