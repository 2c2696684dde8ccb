package org.rankfit.internal.loss;

import org.apache.commons.numbers.gamma.Erfc;

/** What turns an entry of the matrix into the expected measurement. */
public enum Link {
    IDENTITY,
    LOGISTIC,
    PROBIT,
    EXPONENTIAL;

    /** Probabilities stay this far from 0 and 1, so that their logs are finite. */
    private static final double LEAST_PROBABILITY = 1e-15;

    public double mean(double entry) {
        return switch (this) {
            case IDENTITY -> entry;
            case LOGISTIC -> probability(1 / (1 + StrictMath.exp(-entry)));
            case PROBIT -> probability(Erfc.value(-entry / Math.sqrt(2)) / 2);
            case EXPONENTIAL -> Math.min(StrictMath.exp(entry), Double.MAX_VALUE);
        };
    }

    /** Returns the nearest probability that is not certain. */
    public static double probability(double probability) {
        return Math.max(LEAST_PROBABILITY, Math.min(probability, 1 - LEAST_PROBABILITY));
    }
}
