package org.rankfit.bench.backends;

import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.util.ListStatistics;
import org.rankfit.bench.jmh.Case;

/**
 * What was found for one case.
 *
 * @param seconds the time of one call, in each iteration
 * @param allocation bytes that a warm call allocates on the calling thread, or NaN for a peer
 * @param deviation the relative distance from the reference, or NaN if there is none
 * @param fingerprint a hash of the result's bits
 */
record Measurement(Case of, List<Double> seconds, double allocation, double deviation, int fingerprint) {

    private static final double CONFIDENCE = 0.95;

    /** The standard error of a median over that of a mean, for normal samples. */
    private static final double MEDIAN_PENALTY = Math.sqrt(Math.PI / 2);

    Measurement {
        Objects.requireNonNull(of, "a measurement has no case");
        if (seconds.size() < 3 || !seconds.stream().allMatch(time -> time > 0)) {
            throw new IllegalArgumentException(of + " needs three positive times or more");
        }
    }

    /** The median, which one stall of a shared machine does not move. */
    double time() {
        return statistics().getPercentile(50);
    }

    /** Half the width of the time's confidence interval. */
    double error() {
        return MEDIAN_PENALTY * statistics().getMeanErrorAt(CONFIDENCE);
    }

    /** How many times as long this takes as another. */
    Ratio over(Measurement other) {
        double ratio = time() / other.time();
        return new Ratio(ratio, ratio * Math.hypot(error() / time(), other.error() / other.time()));
    }

    private ListStatistics statistics() {
        return new ListStatistics(
                seconds.stream().mapToDouble(Double::doubleValue).toArray());
    }
}
