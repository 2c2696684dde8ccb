package org.rankfit.internal.neighbours;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import org.rankfit.internal.kernels.Workers;

/** Draws the donors, looks for curvature, and then takes turns at learning the metrics and refilling the donors. */
final class Training {

    /** Bounds the time of learning, that of each fill, and the size of a model. */
    private static final int MOST_DONORS = 4096;

    /** Cells of each column in a look for curvature, and the most looks. Most linear tables pay for only one. */
    private static final int LOOK_CELLS = 256;

    private static final int LOOKS = 4;

    /**
     * In standard errors. Neighbours score each other, so on linear tables the evidence spreads by some 1.7 and not by
     * 1, and this is rarely reached.
     */
    private static final double CLEAR_EVIDENCE = 4.5;

    /** Cells of each column in a round, and the rounds. Further rounds gain under 1%. */
    private static final int ROUND_CELLS = 512;

    private static final int ROUNDS = 3;

    /** With more passes over its cells, a small table's metric learns their noise. */
    private static final int PASSES = 2;

    private Training() {}

    static Optional<Neighbours> run(double[] values, double[] linear, int[] group, Workers workers, long seed) {
        int cols = group.length;
        int[] sample = sample(values, cols, seed);
        int[][] groups = Neighbours.members(group);
        if (sample.length <= Donors.NEAREST || groups.length < 2) {
            return Optional.empty();
        }
        float[][] estimates = byColumn(linear, sample, cols);
        float[][] cells = byColumn(values, sample, cols);
        float[][] doubts = new float[cols][sample.length];
        double[] variances = new double[groups.length];
        for (int g = 0; g < groups.length; g++) {
            variances[g] = errorVariance(groups[g], cells, estimates);
            for (int col : groups[g]) {
                fillGaps(cells[col], estimates[col], doubts[col], variances[g]);
            }
        }
        Donors donors = new Donors(cells, doubts);
        GroupLearner[] learners = new GroupLearner[groups.length];
        for (int g = 0; g < groups.length; g++) {
            learners[g] = new GroupLearner(groups[g], donors, estimates, variances[g]);
        }
        if (!curved(learners, donors, workers)) {
            return Optional.empty();
        }
        for (int round = 0; round < ROUNDS; round++) {
            learn(learners, donors, ROUND_CELLS, PASSES, workers);
            donors = refilled(learners, donors, workers);
        }
        Metric[] metrics = new Metric[groups.length];
        Blend[] blends = new Blend[groups.length];
        boolean gains = false;
        for (int g = 0; g < groups.length; g++) {
            metrics[g] = learners[g].metric();
            blends[g] = learners[g].tally().best();
            gains |= blends[g].moves();
        }
        return gains ? Optional.of(new Neighbours(group.clone(), donors, metrics, blends)) : Optional.empty();
    }

    /** Draws rows in random order. They are first sorted by their length, so the table's own order has no say. */
    private static int[] sample(double[] values, int cols, long seed) {
        long[] keys = new long[values.length / cols];
        int count = 0;
        for (int row = 0; row < keys.length; row++) {
            if (LocalFit.suits(values, row * cols, cols)) {
                keys[count++] =
                        (long) Float.floatToIntBits(squaredLength(values, row * cols, cols)) << Integer.SIZE | row;
            }
        }
        Arrays.sort(keys, 0, count);
        SplittableRandom random = new SplittableRandom(seed);
        int[] sample = new int[Math.min(count, MOST_DONORS)];
        for (int i = 0; i < sample.length; i++) {
            int drawn = random.nextInt(i, count);
            sample[i] = (int) keys[drawn];
            keys[drawn] = keys[i];
        }
        return sample;
    }

    private static float squaredLength(double[] values, int from, int cols) {
        double sum = 0;
        for (int i = from; i < from + cols; i++) {
            sum += Double.isNaN(values[i]) ? 0 : values[i] * values[i];
        }
        return (float) sum;
    }

    private static float[][] byColumn(double[] table, int[] rows, int cols) {
        float[][] columns = new float[cols][rows.length];
        for (int i = 0; i < rows.length; i++) {
            for (int col = 0; col < cols; col++) {
                columns[col][i] = (float) table[rows[i] * cols + col];
            }
        }
        return columns;
    }

    /** Returns the linear model's mean squared error in a group. One more error of size 1 keeps it above 0. */
    private static double errorVariance(int[] members, float[][] cells, float[][] estimates) {
        double sum = 1;
        int count = 1;
        for (int col : members) {
            for (int row = 0; row < cells[col].length; row++) {
                if (!Float.isNaN(cells[col][row])) {
                    double error = cells[col][row] - estimates[col][row];
                    sum += error * error;
                    count++;
                }
            }
        }
        return sum / count;
    }

    private static void fillGaps(float[] cells, float[] estimates, float[] doubts, double variance) {
        for (int row = 0; row < cells.length; row++) {
            if (Float.isNaN(cells[row])) {
                Donors.fill(cells, doubts, row, estimates[row], variance);
            }
        }
    }

    private static void learn(GroupLearner[] learners, Donors donors, int cells, int passes, Workers workers) {
        workers.run(learners.length, g -> learners[g].learn(donors, cells, passes));
    }

    /**
     * Scores fresh cells against the linear fills, which owe nothing to any neighbour. Real evidence grows as the root
     * of the cells, so the looks end once it is clear or is not on course to become so.
     */
    private static boolean curved(GroupLearner[] learners, Donors donors, Workers workers) {
        int look = 0;
        double evidence;
        do {
            learn(learners, donors, LOOK_CELLS, 1, workers);
            evidence = evidence(learners);
            look++;
        } while (evidence < CLEAR_EVIDENCE && evidence >= CLEAR_EVIDENCE * Math.sqrt(look / (double) LOOKS));
        return evidence >= CLEAR_EVIDENCE;
    }

    /** Curvature may be faint in many columns or strong in one. */
    private static double evidence(GroupLearner[] learners) {
        double sum = 0;
        double strongest = 0;
        for (GroupLearner learner : learners) {
            sum += learner.tally().evidence();
            strongest = Math.max(strongest, learner.tally().evidence());
        }
        return Math.max(sum / Math.sqrt(learners.length), strongest);
    }

    /** Every group reads the old fills, so neither the columns' order nor the threads have a say. */
    private static Donors refilled(GroupLearner[] learners, Donors donors, Workers workers) {
        float[][] values = new float[donors.cols][];
        float[][] doubts = new float[donors.cols][];
        for (int col = 0; col < donors.cols; col++) {
            values[col] = donors.values[col].clone();
            doubts[col] = donors.doubts[col].clone();
        }
        workers.run(learners.length, g -> learners[g].fill(donors, values, doubts));
        return new Donors(values, doubts);
    }
}
