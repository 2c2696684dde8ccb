package org.rankfit.internal.time;

import java.util.function.IntPredicate;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;

/**
 * The Gaussian measurements that stand in for a panel's values, as in the sweep: the likelihood gets each cell's
 * left-out estimate and doubt, and answers with a slope and a precision. A process has its ordinary noise within it, so
 * a sound real value holds its cell fast, a count holds it as Poisson's law allows, and a spike lets go.
 */
final class Sites {
    /** The share of a left-out error's variance that is called noise. It is a half in a random walk, and more in others. */
    private static final double NOISE_SHARE = 0.5;

    /** The least variance of a stand-in, over that of its cell's left-out error. */
    private static final double TIGHTEST = 1e-3;

    /** A cell counts as known while its stand-in has at most so many times that variance. */
    private static final double LOOSEST = 4;

    /** So many cells show the shape of the noise. */
    private static final int SAMPLE = 16_000;

    final double[][] targets;
    final double[][] precisions;
    final boolean[][] known;
    private final Readings readings;

    Sites(Readings readings) {
        this.readings = readings;
        targets = new double[readings.series()][readings.steps()];
        precisions = new double[readings.series()][readings.steps()];
        known = new boolean[readings.series()][readings.steps()];
    }

    /** Holds a series fast at some values, at the steps that pass a test. */
    void hold(int series, double[] values, double variance, IntPredicate steps) {
        for (int t = 0; t < values.length; t++) {
            if (steps.test(t)) {
                targets[series][t] = values[t];
                precisions[series][t] = 1 / (TIGHTEST * variance);
                known[series][t] = true;
            }
        }
    }

    /** Lets the likelihood learn from a sample of the cells. */
    void learn(Likelihood likelihood, double[][] estimates, double[][] variances, boolean settled) {
        long cells = (long) readings.series() * readings.steps();
        Batch sample = new Batch((int) Math.min(cells, SAMPLE));
        int[] positions = Sizes.positions((int) cells, sample.size);
        sample.size = 0;
        for (int position : positions) {
            append(sample, position / readings.steps(), position % readings.steps(), estimates, variances);
        }
        likelihood.learn(sample, settled);
    }

    /** Renews the stand-in of every cell that has a value. */
    void update(Likelihood likelihood, double[][] estimates, double[][] variances, Workers workers) {
        workers.run(readings.series(), series -> {
            Batch batch = new Batch(readings.steps());
            batch.size = 0;
            for (int t = 0; t < readings.steps(); t++) {
                append(batch, series, t, estimates, variances);
            }
            likelihood.respond(batch, 0, batch.size);
            for (int t = 0, k = 0; t < readings.steps(); t++) {
                if (readings.has(series, t)) {
                    double variance = 1 / (batch.precision[k] + (double) Float.MIN_NORMAL);
                    double beyond = Math.max(variance - batch.noise[k], TIGHTEST * variances[series][t]);
                    // A slope would draw a real value towards its estimate, and so wear down every true jump.
                    targets[series][t] = readings.counts()[series]
                            ? estimates[series][t] + batch.slope[k] * (variance + batch.doubt[k])
                            : readings.values()[series][t];
                    precisions[series][t] = 1 / beyond;
                    known[series][t] = beyond < LOOSEST * variances[series][t];
                    k++;
                }
            }
        });
    }

    private void append(Batch batch, int series, int t, double[][] estimates, double[][] variances) {
        if (readings.has(series, t)) {
            int k = batch.size++;
            batch.col[k] = series;
            batch.value[k] = (float) readings.values()[series][t];
            batch.weight[k] = readings.weight(series, t);
            batch.estimate[k] = (float) estimates[series][t];
            batch.noise[k] = (float) (NOISE_SHARE * variances[series][t]);
            batch.doubt[k] = (float) ((1 - NOISE_SHARE) * variances[series][t]);
        }
    }
}
