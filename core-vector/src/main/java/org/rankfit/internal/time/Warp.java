package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;

/**
 * A scale on which a series' noise has one size at every level: Box and Cox's transformation above a knee, and a straight
 * line below it, so that zeros and negative values have a place too.
 *
 * @param power 1 leaves the values as they are, a half takes roots, which suits counts, and 0 takes logs
 */
public record Warp(double power, double knee) {
    public static final Warp NONE = new Warp(1, 1);

    /** The knee is half of this quantile of the levels that are positive. */
    private static final double LOW = 0.05;

    /** The log of an error's size has a variance near 1.2. Slopes differ by about 0.15, and the common one from 0 by 0.5. */
    private static final double OWN_RIDGE = 50;

    private static final double COMMON_RIDGE = 5;

    /** So many of the latest steps show how the noise grows. */
    private static final int MOST_STEPS = 2000;

    /** An error counts as at least this share of the typical one, since one of zero has no log. */
    private static final double LEAST_ERROR = 0.1;

    /** The sums of a regression of log |error| on log level. */
    private record Growth(double knee, double squares, double products) {}

    /** Noise that grows as level^b is evened by the power 1 − b. Each series' b is drawn towards that of them all, and rounded, so that like series stay linear in each other. */
    public static Warp[] of(double[][] panel, int[] periods, Workers workers) {
        Growth[] growths = new Growth[panel.length];
        workers.run(panel.length, series -> {
            double[] line = panel[series];
            growths[series] =
                    growth(Arrays.copyOfRange(line, Math.max(line.length - MOST_STEPS, 0), line.length), periods);
        });
        double common = Arrays.stream(growths).mapToDouble(Growth::products).sum()
                / (Arrays.stream(growths).mapToDouble(Growth::squares).sum() + COMMON_RIDGE);
        return Arrays.stream(growths)
                .map(own -> {
                    double slope = (own.products + OWN_RIDGE * common) / (own.squares + OWN_RIDGE);
                    double power = Math.max(1 - Math.rint(2 * slope) / 2, 0);
                    return own.knee > 0 && power < 1 ? new Warp(power, own.knee) : NONE;
                })
                .toArray(Warp[]::new);
    }

    public double apply(double value) {
        if (power == 1 || !(value > knee)) {
            return value;
        }
        double ratio = Math.min(value / knee, Double.MAX_VALUE);
        return knee * (power == 0 ? 1 + StrictMath.log(ratio) : 2 * Math.sqrt(ratio) - 1);
    }

    public double undo(double warped) {
        if (power == 1 || warped <= knee) {
            return warped;
        }
        double root = (warped / knee + 1) / 2;
        double ratio = power == 0 ? StrictMath.exp(warped / knee - 1) : root * root;
        return Math.min(knee * ratio, Double.MAX_VALUE);
    }

    /** Returns the mean of the values whose warped ones are Gaussian, by Gauss and Hermite's rule of three points. */
    public double mean(double centre, double deviation) {
        double reach = Math.sqrt(3) * deviation;
        return power == 1 ? centre : undo(centre) / 1.5 + undo(centre - reach) / 6 + undo(centre + reach) / 6;
    }

    private static Growth growth(double[] values, int[] periods) {
        double[] levels = new Outline(values, periods).levels;
        double[] positive =
                Arrays.stream(levels).filter(level -> level > 0).sorted().toArray();
        if (positive.length == 0) {
            return new Growth(0, 0, 0);
        }
        // Below a small change, neither a level nor an error is told from zero.
        double grain = 2 * Outline.grain(values);
        double knee = Math.max(positive[(int) (LOW * positive.length)] / 2, grain);
        int[] steps = IntStream.range(0, values.length)
                .filter(t -> Double.isFinite(values[t] - levels[t]))
                .toArray();
        double[] errors = Arrays.stream(steps)
                .mapToDouble(t -> Math.abs(values[t] - levels[t]))
                .toArray();
        double[] logs = Arrays.stream(steps)
                .mapToDouble(t -> StrictMath.log(Math.max(levels[t], knee)))
                .toArray();
        double least = Math.max(LEAST_ERROR * Sizes.typical(errors), grain);
        double mean = Sizes.mean(logs);
        double squares = 0;
        double products = 0;
        for (int i = 0; i < steps.length; i++) {
            squares += (logs[i] - mean) * (logs[i] - mean);
            products += (logs[i] - mean) * StrictMath.log(Math.max(errors[i], least));
        }
        return Double.isFinite(products) ? new Growth(knee, squares, products) : new Growth(0, 0, 0);
    }
}
