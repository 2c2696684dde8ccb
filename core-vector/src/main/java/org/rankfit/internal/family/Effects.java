package org.rankfit.internal.family;

import java.util.function.IntUnaryOperator;

/**
 * One additive effect for each row, or each column, by empirical Bayes. Each is its own cells' estimate, drawn towards
 * a trend in the log of its count, as far as the spread of all the effects warrants. Rarely measured rows often differ
 * from the rest, as rarely rated films do.
 */
final class Effects {

    private static final int ITERATIONS = 20;

    /** Counts that hardly differ must not give a steep trend, so the variance of their logs gets this added. */
    private static final double FLAT_COUNTS = 0.1;

    private final double[] effects;
    private final double[] raw;
    private final double[] precision;
    private final double[] popularity;
    private double level;
    private double slope;
    private double variance;

    /**
     * Takes one step of least squares from {@code current}, given each cell's residual and the residuals' variance.
     */
    Effects(double[] current, IntUnaryOperator owner, double[] slopes, double noise) {
        int size = current.length;
        effects = new double[size];
        raw = new double[size];
        precision = new double[size];
        popularity = new double[size];
        for (int cell = 0; cell < slopes.length; cell++) {
            int index = owner.applyAsInt(cell);
            raw[index] += slopes[cell];
            precision[index]++;
        }
        for (int i = 0; i < size; i++) {
            raw[i] = precision[i] > 0 ? current[i] - raw[i] / precision[i] : 0;
            popularity[i] = Math.log(1 + precision[i]);
            precision[i] /= noise;
            variance += raw[i] * raw[i] / size;
        }
        for (int i = 0; i < ITERATIONS; i++) {
            fitTrend();
            shrink();
        }
    }

    double[] values() {
        return effects;
    }

    /** Returns the standard deviation of the true effects about their trend. */
    double deviation() {
        return Math.sqrt(variance);
    }

    private double weight(int i) {
        return precision[i] / (1 + precision[i] * variance);
    }

    private void fitTrend() {
        double total = Double.MIN_NORMAL;
        double meanPopularity = 0;
        double mean = 0;
        for (int i = 0; i < raw.length; i++) {
            total += weight(i);
            meanPopularity += weight(i) * popularity[i];
            mean += weight(i) * raw[i];
        }
        meanPopularity /= total;
        double squares = FLAT_COUNTS * total;
        double products = 0;
        for (int i = 0; i < raw.length; i++) {
            double deviation = popularity[i] - meanPopularity;
            squares += weight(i) * deviation * deviation;
            products += weight(i) * deviation * raw[i];
        }
        slope = products / squares;
        level = mean / total - slope * meanPopularity;
    }

    /** The variance follows MacKay's fixed point: the shrunk effects' squares over their degrees of freedom. */
    private void shrink() {
        double squares = 0;
        double freedom = Double.MIN_NORMAL;
        for (int i = 0; i < raw.length; i++) {
            double trend = level + slope * popularity[i];
            double trust = weight(i) * variance;
            double own = trust * (raw[i] - trend);
            effects[i] = trend + own;
            squares += own * own;
            freedom += trust;
        }
        variance = squares / freedom;
    }
}
