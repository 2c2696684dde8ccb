package org.rankfit.internal.likelihood;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.partitions.Totals;

/**
 * The factors of the {@linkplain NoiseScales noise} in one partition's rows, or in its columns. Each takes a step towards
 * its own estimate, and is then drawn to the rest by empirical Bayes, so that where lines do not clearly differ, all have
 * the factor 1. {@link NoiseLevel#learnLines} calls the steps in turn. No step writes into an earlier one's array.
 */
public final class NoiseFactors implements Serializable {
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

    private static final int CLEAR_MAJORITY = 3;

    private final int owned;
    private float[] values;
    private NoiseScales.Sums sums = new NoiseScales.Sums(0);

    /** Each line's log factor after its step, and the degrees of freedom behind that. */
    private double[] logs = new double[0];

    private float[] freedom = new float[0];

    /** Starts every line at 1. The first so many count in sums over the lines. */
    public NoiseFactors(int lines, int owned) {
        this.owned = owned;
        values = new float[lines];
        Arrays.fill(values, 1);
    }

    /** Returns factors that can learn on without changing these. */
    public NoiseFactors copy() {
        NoiseFactors copy = new NoiseFactors(0, owned);
        copy.values = values;
        copy.sums = sums;
        copy.logs = logs;
        copy.freedom = freedom;
        return copy;
    }

    /** Returns the factors, for reading only. */
    public float[] values() {
        return values;
    }

    /** Returns the factors' roots. */
    public double[] deviations() {
        return IntStream.range(0, values.length)
                .mapToDouble(line -> Math.sqrt(values[line]))
                .toArray();
    }

    /** Takes the sums that the next step learns from. */
    public void observe(NoiseScales.Sums newSums) {
        sums = newSums;
    }

    public NoiseScales.Sums observed() {
        return sums;
    }

    /** Returns the squares, the degrees of freedom and the {@link #weight} of all the lines. */
    Totals totals() {
        double squares = Double.MIN_NORMAL;
        double degrees = Double.MIN_NORMAL;
        double weights = Double.MIN_NORMAL;
        for (int line = 0; line < owned; line++) {
            squares += sums.squares(line);
            degrees += sums.freedom(line);
            weights += weight(line);
        }
        return new Totals(squares, degrees, weights);
    }

    void step(Totals totals) {
        logs = new double[values.length];
        freedom = new float[values.length];
        for (int line = 0; line < values.length; line++) {
            double ratio = (sums.squares(line) * totals.get(1) / totals.get(0) + Float.MIN_NORMAL)
                    / (sums.freedom(line) + Float.MIN_NORMAL);
            freedom[line] = weight(line);
            logs[line] = Sizes.clip(
                    StrictMath.log(values[line]) + (isNoisy(line) ? LONGEST_STEP : Math.min(ratio - 1, LONGEST_STEP)),
                    WIDEST);
        }
    }

    /** Returns by how much the logs vary beyond chance, the variance of that by chance, and the lines' weight. */
    Totals spread(double scatter) {
        double excess = 0;
        double chance = 0;
        double total = Double.MIN_NORMAL;
        for (int line = 0; line < owned; line++) {
            double telling = freedom[line] / (freedom[line] + TELLING);
            double expected = telling * scatter / (freedom[line] + TELLING);
            double deviation = telling * logs[line];
            excess += deviation * deviation - expected;
            chance += 2 * expected * expected;
            total += telling * telling;
        }
        return new Totals(excess, chance, total);
    }

    /** Returns the prior's worth in cells, from the logs' variance beyond two standard errors of what chance gives. */
    static double priorCells(Totals spread, double scatter) {
        double unevenness = Math.max((spread.get(0) - 2 * Math.sqrt(spread.get(1))) / spread.get(2) - EVEN, 0);
        return Math.max(scatter / unevenness, FEWEST_PRIOR_CELLS);
    }

    /** Returns these lines' part of the mean of the shrunk logs. */
    double level(double priorCells, Totals totals) {
        double level = 0;
        for (int line = 0; line < owned; line++) {
            level += freedom[line] * shrunk(line, priorCells) / totals.get(2);
        }
        return level;
    }

    void shrink(double priorCells, double level) {
        values = new float[values.length];
        for (int line = 0; line < values.length; line++) {
            values[line] = (float) StrictMath.exp(shrunk(line, priorCells) - level);
        }
    }

    /** Gross errors are a minority. A line that has little else is noisy, and each of its cells says so. */
    private boolean isNoisy(int line) {
        return sums.majority(line) > CLEAR_MAJORITY;
    }

    /** Returns how many cells stand behind a line's step. */
    private float weight(int line) {
        return sums.freedom(line) + (isNoisy(line) ? sums.majority(line) : 0);
    }

    /** The prior's pull levels off, as Huber's does, so that a line may be far from the rest. */
    private double shrunk(int line, double priorCells) {
        return logs[line] - Sizes.clip(logs[line] / (1 + freedom[line] / priorCells), priorCells / freedom[line]);
    }
}
