package org.rankfit.internal.time;

import java.util.function.IntPredicate;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;

/**
 * The Gaussian measurements that stand in for a panel's values, as in the sweep: the likelihood gets each cell's
 * left-out estimate and doubt, and answers with a slope and a precision. A process has its ordinary noise within it, so
 * a sound value holds its cell fast, and a spike lets go.
 */
final class Sites {
    /** The share of a left-out error's variance that is called noise. It is a half in a random walk, and more in others. */
    private static final double NOISE_SHARE = 0.5;

    /** The least variance of a stand-in, over that of its cell's left-out error. */
    private static final double TIGHTEST = 1e-3;

    /** A cell counts as known while its stand-in has at most this share of that variance, as one that is half trusted has. */
    private static final double LOOSEST = 0.6;

    /**
     * A sound series is livelier at some times than at others, which puts up to this share of its errors beyond so many
     * standard deviations. Unless more lie there, errors are judged by a variance that is larger by so many times itself.
     */
    private static final double TAILS = 0.02;

    private static final double DOUBTFUL = 3;
    private static final double CAUTION = 2;

    /** A neighbour vouches for a value from up to so many steps away, if they differ by less than this share of its error. */
    private static final int NEAR = 3;

    private static final double CLOSE = 0.25;

    /** So many cells show the shape of the noise. */
    private static final int SAMPLE = 16_000;

    /** The likelihood takes one step each time that it learns, and here has far fewer rounds than in a sweep. */
    private static final int LESSONS = 5;

    final double[][] targets;
    final double[][] precisions;
    final boolean[][] known;
    private final Readings readings;
    private double caution = 1;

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

    /** Lets the likelihood learn from a sample of the cells, from some step on. */
    void learn(Likelihood likelihood, int first, double[][] estimates, double[][] variances, boolean settled) {
        long cells = (long) readings.series() * (readings.steps() - first);
        Batch sample = new Batch((int) Math.min(cells, SAMPLE));
        int[] positions = Sizes.positions((int) cells, sample.size);
        caution = 1;
        gather(sample, positions, first, estimates, variances);
        caution = caution(sample);
        gather(sample, positions, first, estimates, variances);
        for (int lesson = 0; lesson < LESSONS; lesson++) {
            likelihood.learn(sample, settled);
        }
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
                    double excess = 1 / (batch.precision[k] * batch.noise[k] + (double) Float.MIN_NORMAL) - 1;
                    double beyond = Math.max(NOISE_SHARE * excess, TIGHTEST) * variances[series][t];
                    // A slope would draw a value towards its estimate, and so wear down every true jump.
                    targets[series][t] = readings.values()[series][t];
                    precisions[series][t] = 1 / beyond;
                    known[series][t] = beyond < LOOSEST * variances[series][t];
                    k++;
                }
            }
        });
    }

    /**
     * A jump in a series leaves the values on both sides of it far from their estimates, which lie half way. But unlike a
     * spike, each is close to a known neighbour, which then becomes its estimate.
     */
    void allowJumps(int series, double[] estimates, double[] variances) {
        double[] values = readings.values()[series];
        for (int t = 0; t < values.length; t++) {
            double error = Math.abs(values[t] - estimates[t]);
            for (int side = -1; side <= 1 && error * error > DOUBTFUL * DOUBTFUL * variances[t]; side += 2) {
                int other = t + side;
                while (other >= 0 && other < values.length && !known[series][other] && Math.abs(other - t) < NEAR) {
                    other += side;
                }
                if (other >= 0
                        && other < values.length
                        && known[series][other]
                        && Math.abs(values[t] - targets[series][other]) < CLOSE * error) {
                    estimates[t] = targets[series][other];
                }
            }
        }
    }

    /** Takes positions among the cells from some step on. */
    private void gather(Batch sample, int[] positions, int first, double[][] estimates, double[][] variances) {
        int steps = readings.steps() - first;
        sample.size = 0;
        for (int position : positions) {
            append(sample, position / steps, first + position % steps, estimates, variances);
        }
    }

    /** Returns the factor on the variances. */
    private static double caution(Batch sample) {
        int doubtful = 0;
        for (int k = 0; k < sample.size; k++) {
            double size = Math.abs(sample.value[k] - sample.estimate[k]) / Math.sqrt(sample.noise[k] + sample.doubt[k]);
            doubtful += size > DOUBTFUL ? 1 : 0;
        }
        double excess = doubtful / (TAILS * sample.size + 1);
        return 1 + CAUTION / (1 + excess * excess * excess * excess);
    }

    private void append(Batch batch, int series, int t, double[][] estimates, double[][] variances) {
        if (readings.has(series, t)) {
            int k = batch.size++;
            batch.col[k] = series;
            batch.value[k] = (float) readings.values()[series][t];
            batch.weight[k] = readings.weight(series, t);
            batch.estimate[k] = (float) estimates[series][t];
            double variance =
                    Math.max(caution * variances[series][t], readings.grains()[series] * readings.grains()[series]);
            batch.noise[k] = (float) (NOISE_SHARE * variance);
            batch.doubt[k] = (float) ((1 - NOISE_SHARE) * variance);
        }
    }
}
