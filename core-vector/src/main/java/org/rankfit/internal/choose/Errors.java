package org.rankfit.internal.choose;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.LossKind;

/**
 * A model's errors on held-out measurements, to be compared with another's on the same ones.
 *
 * @param scale their RMS, unless they have tails, and then their MAD
 * @param ofLikelihood whether they are roots of deviances, which count by their squares whatever their tails
 */
@SuppressWarnings("ArrayRecordComponent")
record Errors(double[] values, double scale, boolean hasTails, boolean ofLikelihood) {

    /** Errors whose RMS is within this multiple of their MAD have no tails to speak of; a Laplace has 1.38. */
    private static final double LIGHT_TAILS = 1.25;

    /** A clear gain is more than so many standard errors. */
    private static final double CLEAR = 2;

    /** And more than this share of the errors' size. */
    private static final double WORTHWHILE = 1e-3;

    /** Errors below this, on values near 1, are the solver's. */
    static final double NEGLIGIBLE = 1e-7;

    /** A common shift is forgiven up to this share of the errors' size. */
    private static final double MOST_SKEW = 0.5;

    private static final int CENTRING_STEPS = 8;

    static Errors of(double[] values, LossKind loss) {
        double rms = Sizes.rms(values);
        double mad = Sizes.mad(values);
        boolean tails = !loss.isLikelihood() && rms > LIGHT_TAILS * mad;
        return new Errors(values, tails ? mad : rms, tails, loss.isLikelihood());
    }

    /** Returns the mean absolute error, or for a likelihood half the mean deviance. */
    double mean() {
        return Arrays.stream(values)
                .map(error -> ofLikelihood ? error * error / 2 : Math.abs(error))
                .average()
                .orElseThrow();
    }

    /** Returns whether these are smaller, by however little. */
    boolean beat(Errors other) {
        return Arrays.stream(gains(other)).sum() > 0;
    }

    /** Returns whether these are smaller by more than chance would explain. */
    boolean clearlyBeat(Errors other) {
        return beatBy(CLEAR, other);
    }

    /** Returns whether these are smaller by so many standard errors, and by enough to matter. */
    boolean beatBy(double standardErrors, Errors other) {
        double[] gains = gains(other);
        double mean = Arrays.stream(gains).average().orElseThrow();
        double deviation =
                Sizes.rms(Arrays.stream(gains).map(gain -> gain - mean).toArray());
        return mean > Math.max(standardErrors * deviation / Math.sqrt(gains.length), margin());
    }

    private double margin() {
        return Math.max(WORTHWHILE * scale, NEGLIGIBLE);
    }

    /**
     * Scores both by squared errors, or by Huber's loss where errors have tails: held-out measurements are as dirty as
     * the rest, and under it an outlier counts only for the difference between the two predictions. Gains are in the
     * errors' unit.
     */
    private double[] gains(Errors other) {
        Errors better = scale < other.scale ? this : other;
        double unit = Math.max(better.scale, NEGLIGIBLE);
        double width = better.hasTails ? unit : Double.POSITIVE_INFINITY;
        double shift = Sizes.clip(centre(width), MOST_SKEW * unit);
        double otherShift = Sizes.clip(other.centre(width), MOST_SKEW * unit);
        return IntStream.range(0, values.length)
                .mapToDouble(i -> gain(other.values[i] - otherShift, values[i] - shift, width) / unit)
                .toArray();
    }

    /** Skewed noise has several centres, and a model must not win by aiming at the one that the score prefers. */
    private double centre(double width) {
        double centre = 0;
        for (int step = 0; step < CENTRING_STEPS && !ofLikelihood; step++) {
            double sum = 0;
            for (double error : values) {
                sum += Sizes.clip(error - centre, width);
            }
            centre += sum / values.length;
        }
        return centre;
    }

    private static double gain(double before, double after, double width) {
        return huber(before, width) - huber(after, width);
    }

    private static double huber(double error, double width) {
        double slope = Math.min(Math.abs(error), width);
        return slope * (Math.abs(error) - slope / 2);
    }
}
