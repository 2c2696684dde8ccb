package org.rankfit.internal.predict;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.numbers.gamma.GammaRatio;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.rankfit.internal.algebra.Sizes;

/** The law that errors follow when nothing is wrong with their measurements: Student's t, of some scale. */
public record OrdinaryErrors(double scale, double freedom) implements Serializable {

    /** Ordinary noise gets so many flags in one fit, on average. */
    private static final double FALSE_FLAGS = 0.1;

    /** Or this share of the measurements if that is more, so that the cut does not run off as the data grow. */
    private static final double FALSE_SHARE = 1e-5;

    /** Real noise has tails, but those of fewer degrees of freedom would excuse any error. */
    private static final double[] FREEDOMS = {200, 20, 10, 6, 4};

    /** While the law is fitted, outliers are drawn off by a Cauchy density this many times as wide. */
    private static final double OUTLIER_WIDTH = 10;

    /** The share of outliers starts here. It stays above a tenth of one error's worth, and short of a majority. */
    private static final double FIRST_OUTLIERS = 0.05;

    private static final double FEWEST_OUTLIERS = 0.1;
    private static final double MOST_OUTLIERS = 0.45;
    /** Errors below this share of the smallest scale have no shape to fit. */
    private static final double UNRESOLVED = 0.1;

    private static final int SAMPLE = 2048;
    private static final int ITERATIONS = 6;

    /** Heavier tails must raise the log-likelihood by this much. */
    private static final double EVIDENCE = 1;

    /** A scale from so few errors is itself uncertain, as if every second one were a degree of freedom. */
    private static final double FREEDOM_PER_ERROR = 0.5;

    /** A cut lies between one scale and e to this power of them, and is found to the precision of a float. */
    private static final double LARGEST_LOG_SIZE = 32;

    private static final double LOG_SIZE_RESOLUTION = 1e-7;

    /** Between sizes within this share of each other, a score is linear to seven digits. */
    private static final double CLOSE = 0.999;

    /** Squares are cut off here, so that no density underflows. */
    private static final double LARGEST_SQUARE = 1e100;

    private record Fitted(OrdinaryErrors law, double logLikelihood) {}

    public static OrdinaryErrors gaussian() {
        return new OrdinaryErrors(1, FREEDOMS[0]);
    }

    public static OrdinaryErrors fit(int count, IntToDoubleFunction error, double smallestScale) {
        double[] errors = Sizes.sample(count, SAMPLE, error);
        double mad = Sizes.mad(errors);
        double mostFreedom = Math.max(FREEDOM_PER_ERROR * count, 1);
        if (mad <= UNRESOLVED * smallestScale) {
            return new OrdinaryErrors(smallestScale, Math.min(FREEDOMS[0], mostFreedom));
        }
        double[] squares = Arrays.stream(errors)
                .map(value -> Math.min(value / mad * value / mad, LARGEST_SQUARE))
                .toArray();
        Fitted best = fit(squares, FREEDOMS[0]);
        for (int i = 1; i < FREEDOMS.length; i++) {
            Fitted heavier = fit(squares, FREEDOMS[i]);
            if (heavier.logLikelihood < best.logLikelihood - EVIDENCE) {
                break;
            }
            best = heavier.logLikelihood > best.logLikelihood + EVIDENCE ? heavier : best;
        }
        return new OrdinaryErrors(
                Math.max(mad * best.law.scale, smallestScale), Math.min(best.law.freedom, mostFreedom));
    }

    /** Returns the size beyond which an error is an outlier, in a fit of so many measurements. */
    public double cut(int measurements) {
        return sizeOfChance(Math.max(FALSE_FLAGS / Math.max(measurements, 1), FALSE_SHARE));
    }

    /** Returns the chance of an error of at least this size. */
    private double chance(double size) {
        double x = size / scale;
        return RegularizedBeta.value(freedom / (freedom + x * x), freedom / 2, 0.5);
    }

    /** Returns the size that errors exceed with some chance, by bisection of its logarithm. */
    double sizeOfChance(double chance) {
        double low = 0;
        double high = LARGEST_LOG_SIZE;
        while (high - low > LOG_SIZE_RESOLUTION) {
            double middle = (low + high) / 2;
            if (chance(scale * StrictMath.exp(middle)) <= chance) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return scale * StrictMath.exp(high);
    }

    /** Returns the scores of falling sizes. A score takes a microsecond, so those of close sizes are interpolated. */
    public double[] scores(int count, IntToDoubleFunction size) {
        double[] scores = new double[count];
        for (int first = 0, last; first < count; first = last + 1) {
            double largest = size.applyAsDouble(first);
            last = first;
            while (last + 1 < count && size.applyAsDouble(last + 1) > CLOSE * largest) {
                last++;
            }
            double smallest = size.applyAsDouble(last);
            double top = score(largest);
            double slope = smallest < largest ? (top - score(smallest)) / (largest - smallest) : 0;
            for (int i = first; i <= last; i++) {
                scores[i] = top - slope * (largest - size.applyAsDouble(i));
            }
        }
        return scores;
    }

    /** Returns the number of standard deviations at which a Gaussian error is as rare as this one. */
    double score(double size) {
        double chance = chance(size);
        // Where the chance underflows, it is near (x²/ν)^(−ν/2), and a Gaussian's is near exp(−z²/2).
        return chance > Double.MIN_NORMAL
                ? Math.sqrt(2) * InverseErfc.value(chance)
                : Math.sqrt(2 * freedom * Math.log(Math.hypot(1, size / scale / Math.sqrt(freedom))) + 20);
    }

    /** Expectation maximisation of the scale and of the share of outliers. */
    private static Fitted fit(double[] squares, double freedom) {
        double peak = GammaRatio.delta(freedom / 2 + 0.5, -0.5) / Math.sqrt(freedom * Math.PI);
        double variance = 1;
        double share = FIRST_OUTLIERS;
        double logLikelihood = 0;
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            double weighted = 0;
            double ordinary = 0;
            logLikelihood = 0;
            for (double square : squares) {
                double closeness = freedom / (freedom + square / variance);
                double inside = (1 - share) * peak / Math.sqrt(variance) * Math.pow(closeness, (freedom + 1) / 2);
                double density = inside + share * OUTLIER_WIDTH / (Math.PI * (OUTLIER_WIDTH * OUTLIER_WIDTH + square));
                ordinary += inside / density;
                weighted += inside / density * closeness * (1 + 1 / freedom) * square;
                logLikelihood += iteration == ITERATIONS - 1 ? Math.log(density) : 0;
            }
            variance = weighted / ordinary;
            share = Math.max(Math.min(1 - ordinary / squares.length, MOST_OUTLIERS), FEWEST_OUTLIERS / squares.length);
        }
        return new Fitted(new OrdinaryErrors(Math.sqrt(variance), freedom), logLikelihood);
    }
}
