package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;

/**
 * Finds a panel's cycles in its variogram, the mean distance between values that are some steps apart. A period is a lag
 * at which that dips. A second period is a multiple of the first, as a week is of a day.
 */
public final class Periods {
    /** A day of minutes is within reach, and then a year of weeks. */
    private static final int LONGEST = 1500;

    private static final int LARGEST_MULTIPLE = 60;

    /** So many pairs of values measure a lag, taken from the ends of at most so many series. */
    private static final int PAIRS = 32_000;

    private static final int MOST_STEPS = 8000;

    /** This share of the values at each end may be spikes. */
    private static final double TAIL = 0.07;

    /** A dip counts from this share of the variogram, and from so many times what chance gives. */
    private static final double LEAST_DIP = 0.02;

    private static final double SURE = 4;

    /** From cycle to cycle the series move together, so there only the steps count as evidence. */
    private static final double SURE_OF_LEVELS = 3;

    /** The shortest lag is taken whose dip is this share of the deepest, since every multiple of a period dips too. */
    private static final double NEARLY = 0.6;

    /** A period lies within one part in so many of its dip, and so many of its multiples place it. */
    private static final int NEAR = 8;

    /** Seven is by far the likeliest multiple, and a needless period costs much less than a missed one. */
    private static final int WEEK = 7;

    private static final double WEEK_FAVOUR = 3;

    private Periods() {}

    /** Returns none, one or two periods, in rising order. */
    public static int[] of(double[][] panel, Workers workers) {
        int steps = panel[0].length;
        int count = Math.min(panel.length, Math.max(PAIRS / Math.min(steps, MOST_STEPS), 1));
        int[] chosen = Sizes.positions(panel.length, count);
        double[][] lines = Panels.map(count, workers, i -> clipped(panel[chosen[i]]));
        double chance = SURE / Math.sqrt((double) count * Math.min(steps, MOST_STEPS));
        double[] distances = variogram(lines, 1, LONGEST, workers);
        int first = firstDip(distances, Math.max(LEAST_DIP, chance));
        if (first == 0) {
            return new int[0];
        }
        first = sharpened(distances, first);
        // Each series gets the same say, however much its level wanders from cycle to cycle.
        for (double[] line : lines) {
            double usual = distance(new double[][] {line}, first);
            Arrays.setAll(line, t -> usual > 0 ? line[t] / usual : line[t]);
        }
        int multiple = comb(
                variogram(lines, first, LARGEST_MULTIPLE, workers),
                SURE_OF_LEVELS / Math.sqrt(Math.min(steps, MOST_STEPS)));
        return multiple == 0 ? new int[] {first} : new int[] {first, first * multiple};
    }

    /** Returns the values from 0 to 1 within their usual range, so that they have no units and no spike passes a peak. */
    private static double[] clipped(double[] values) {
        double[] sorted = Arrays.stream(values)
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
        int tail = (int) (TAIL * sorted.length);
        if (sorted.length == 0) {
            return values;
        }
        // In a series of rare events, the tails are all that there is.
        tail = sorted[tail] < sorted[sorted.length - 1 - tail] ? tail : 0;
        double low = sorted[tail] / 2;
        double range = sorted[sorted.length - 1 - tail] / 2 - low + Double.MIN_NORMAL;
        return Arrays.stream(values)
                .map(value -> Math.max(0, Math.min((value / 2 - low) / range, 1)))
                .toArray();
    }

    /** A rising variogram moves its first dip forward. Of the lags near it, the true one's multiples stay in the dips. */
    private static int sharpened(double[] distances, int dip) {
        int reach = dip / NEAR;
        int teeth = Math.min((distances.length - 1 - (dip + reach) / 2) / (dip + reach), NEAR);
        int best = dip;
        double deepest = 0;
        for (int lag = dip - reach; lag <= dip + reach; lag++) {
            double depth = 0;
            for (int tooth = lag; tooth <= teeth * lag; tooth += lag) {
                depth += distances[tooth - dip / 2] + distances[tooth + dip / 2] - 2 * distances[tooth];
            }
            if (depth > deepest) {
                deepest = depth;
                best = lag;
            }
        }
        return best;
    }

    /** Returns the distances at 0, 1, 2, … strides, to half as far again as a period that is seen 2½ times. */
    private static double[] variogram(double[][] lines, int stride, int most, Workers workers) {
        double[] distances = new double[Math.min(most, lines[0].length * 2 / 5 / stride) * 3 / 2 + 2];
        workers.run(distances.length - 1, i -> distances[i + 1] = distance(lines, (i + 1) * stride));
        return distances;
    }

    /**
     * Returns the lag whose multiples lie lowest beside their neighbours, or 0. From cycle to cycle the level wanders,
     * which gives wide dips of its own, but no sharp ones that repeat.
     */
    private static int comb(double[] distances, double chance) {
        int best = 0;
        double deepest = Math.max(LEAST_DIP, chance);
        for (int lag = 2; 3 * lag <= 2 * (distances.length - 1); lag++) {
            double sum = 0;
            int teeth = 0;
            for (int tooth = lag; tooth + 1 < distances.length; tooth += lag, teeth++) {
                sum += 1 - 2 * distances[tooth] / (distances[tooth - 1] + distances[tooth + 1]);
            }
            double depth = sum / Math.sqrt(teeth) * (lag == WEEK ? WEEK_FAVOUR : 1);
            if (depth > deepest) {
                deepest = depth;
                best = lag;
            }
        }
        return best;
    }

    /** Returns a lag, or 0. A dip is the lowest point from a third before its lag to half as much again. */
    private static int firstDip(double[] distances, double least) {
        int longest = (distances.length - 1) * 2 / 3;
        double[] dips = new double[longest + 1];
        for (int lag = 2; lag <= longest; lag++) {
            double before = 0;
            double after = 0;
            boolean lowest = true;
            for (int other = 1; other <= lag / 2; other++) {
                before = Math.max(before, distances[lag - other]);
                after = Math.max(after, distances[lag + other]);
                // Near lag 0 the distances are small whatever the cycle.
                lowest &= distances[lag + other] >= distances[lag]
                        && (3 * other > lag || distances[lag - other] > distances[lag]);
            }
            double dip = 1 - distances[lag] / Math.min(before, after);
            dips[lag] = lowest && dip > least ? dip : 0;
        }
        double deepest = Arrays.stream(dips).max().orElse(0);
        return IntStream.range(0, dips.length)
                .filter(lag -> dips[lag] > NEARLY * deepest)
                .findFirst()
                .orElse(0);
    }

    /** Each series' changes are taken about their mean, or a trend would hide the dips. */
    private static double distance(double[][] lines, int lag) {
        double sum = 0;
        int pairs = 0;
        for (double[] line : lines) {
            int first = Math.max(lag, line.length - MOST_STEPS);
            double drift = 0;
            int own = 0;
            for (int t = first; t < line.length; t++) {
                double change = line[t] - line[t - lag];
                if (!Double.isNaN(change)) {
                    drift += change;
                    own++;
                }
            }
            drift /= Math.max(own, 1);
            for (int t = first; t < line.length; t++) {
                double change = Math.abs(line[t] - line[t - lag] - drift);
                sum += Double.isNaN(change) ? 0 : change;
            }
            pairs += own;
        }
        return sum / pairs;
    }
}
