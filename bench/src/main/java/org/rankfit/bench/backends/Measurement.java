package org.rankfit.bench.backends;

import java.util.List;
import java.util.Objects;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.rankfit.bench.jmh.Case;

/**
 * What was found for one case.
 *
 * @param seconds the time of one call, in each iteration
 * @param allocation bytes that a warm call allocates on the calling thread, or NaN for a peer or a cold fit
 * @param deviation the relative distance from the reference, or NaN if there is none
 * @param fingerprint a hash of the result's bits
 */
record Measurement(Case of, List<Double> seconds, double allocation, double deviation, int fingerprint) {

    /** The linear-time loss is asked for no more than this. Every other loop comes far closer. */
    static final double MOST_DEVIATION = 1e-10;

    private static final double CONFIDENCE = 0.95;

    /** For normal samples, σ is 1.48 median absolute deviations, and a median's standard error 1.25 σ/√n. */
    private static final double ERROR_PER_DEVIATION = 1.4826 * 1.2533;

    Measurement {
        Objects.requireNonNull(of, "a measurement has no case");
        if (seconds.size() < 3 || !seconds.stream().allMatch(time -> time > 0)) {
            throw new IllegalArgumentException(of + " needs three positive times or more");
        }
    }

    /** The median, which one stall of a shared machine does not move. */
    double time() {
        return median(seconds);
    }

    /**
     * Half the width of the time's confidence interval. It rests on a median too, so it describes the same iterations.
     */
    double error() {
        double time = time();
        double spread =
                median(seconds.stream().map(each -> Math.abs(each - time)).toList());
        double student = new TDistribution(null, seconds.size() - 1).inverseCumulativeProbability((1 + CONFIDENCE) / 2);
        return student * ERROR_PER_DEVIATION * spread / Math.sqrt(seconds.size());
    }

    /** How many times as long this takes as another. */
    Ratio over(Measurement other) {
        double ratio = time() / other.time();
        return new Ratio(ratio, ratio * Math.hypot(error() / time(), other.error() / other.time()));
    }

    private static double median(List<Double> values) {
        return new Median()
                .evaluate(values.stream().mapToDouble(Double::doubleValue).toArray());
    }
}
