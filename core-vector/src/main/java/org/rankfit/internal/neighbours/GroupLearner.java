package org.rankfit.internal.neighbours;

import org.rankfit.internal.algebra.Sizes;

/**
 * Learns the metric of one column, or of one category's columns, by stochastic gradient descent on the left-out error
 * (Tieleman and Hinton's RMSProp). Each cell is scored before it is learned from.
 */
final class GroupLearner {

    /** The first step in a logarithm, and the number of steps after which it has halved. */
    private static final double RATE = 0.07;

    private static final double HALVING_STEPS = 2000;

    /** The steps over which a gradient's size is averaged. */
    private static final int MEMORY = 200;

    /** Errors and gradients are cut at so many times their usual size, so that no one cell sets the metric. */
    private static final double CLIP = 2.5;

    private final int[] targets;
    private final int[] measured;
    private final int[] gaps;
    private final float[][] linear;
    private final double[] gradientSquares;
    private final double linearVariance;
    private final Blend.Tally tally = new Blend.Tally();
    private Metric metric;
    private int steps;

    /** {@code linear} holds the linear model's estimates for the donors, by column. */
    GroupLearner(int[] targets, Donors donors, float[][] linear, double linearVariance) {
        this.targets = targets;
        this.linear = linear;
        this.linearVariance = linearVariance;
        measured = donors.rowsWhere(targets[0], true);
        gaps = donors.rowsWhere(targets[0], false);
        metric = Metric.even(donors.cols);
        gradientSquares = new double[Metric.FIRST_WEIGHT + donors.cols];
    }

    Metric metric() {
        return metric;
    }

    /**
     * Returns the score of all cells so far. Early cells understate the gain, as the metric was still raw, and late ones
     * overstate it, as the donors' fills have seen them. Together they come within a few percent of fresh cells.
     */
    Blend.Tally tally() {
        return tally;
    }

    /**
     * Learns from the next measured cells, up to a number of passes over them in all. A group with too few for a
     * neighbourhood learns nothing.
     */
    void learn(Donors donors, int mostCells, int mostPasses) {
        int end = measured.length > Donors.NEAREST ? Math.min(steps + mostCells, mostPasses * measured.length) : 0;
        while (steps < end) {
            learnFrom(donors, measured[steps % measured.length]);
        }
    }

    /** Writes the group's corrected fills and their doubts into arrays that are indexed by column. */
    void fill(Donors donors, float[][] values, float[][] doubts) {
        Blend blend = tally.best();
        if (!blend.moves()) {
            return;
        }
        double doubt = linearVariance * blend.errorFactor() * blend.errorFactor();
        for (int row : gaps) {
            LocalFit fit = new LocalFit(donors, targets, metric, donors.row(row), -1);
            for (int t = 0; t < targets.length; t++) {
                int col = targets[t];
                double value = linear[col][row] + blend.correction(fit, t, linear[col][row]);
                Donors.fill(values[col], doubts[col], row, value, doubt);
            }
        }
    }

    private void learnFrom(Donors donors, int row) {
        LocalFit fit = new LocalFit(donors, targets, metric, donors.row(row), row);
        double[] truth = new double[targets.length];
        double[] estimates = new double[targets.length];
        double[] pulls = new double[targets.length];
        for (int t = 0; t < targets.length; t++) {
            truth[t] = donors.values[targets[t]][row];
            estimates[t] = linear[targets[t]][row];
            pulls[t] = Sizes.clip((fit.plane[t] + fit.bend[t] - truth[t]) / Math.sqrt(linearVariance), CLIP);
        }
        tally.add(fit, truth, estimates);
        descend(fit.gradient(pulls));
    }

    private void descend(double[] gradient) {
        steps++;
        double common = 0;
        for (int i = 0; i < gradient.length; i++) {
            gradientSquares[i] += (gradient[i] * gradient[i] - gradientSquares[i]) / Math.min(steps, MEMORY);
            common += i < Metric.FIRST_WEIGHT ? 0 : gradientSquares[i] / (gradient.length - Metric.FIRST_WEIGHT);
        }
        double rate = RATE / (1 + steps / HALVING_STEPS);
        double[] logs = metric.logs();
        for (int i = 0; i < logs.length; i++) {
            // Half of the size is the weights' common one, so a weight that hardly matters does not wander.
            double size = Math.sqrt((gradientSquares[i] + common) / 2);
            double moved = size > 0 ? logs[i] - rate * Sizes.clip(gradient[i] / size, CLIP) : logs[i];
            logs[i] = Math.max(Metric.LEAST_LOG, Math.min(moved, Metric.MOST_LOG));
        }
        metric = new Metric(logs);
    }
}
