package org.rankfit.bench.backends;

import org.rankfit.cli.page.Text;

/** A quotient of two times, with half the width of its confidence interval. */
record Ratio(double value, double error) {

    /** The same code differs by this much from one JVM to the next, which the iterations within one do not show. */
    private static final double LEAST_DIFFERENCE = 0.1;

    /** Whether the two times really differ. */
    boolean isClear() {
        return exceeds(LEAST_DIFFERENCE);
    }

    /** Whether the two times differ by more than this share, and by more than their error. */
    boolean exceeds(double share) {
        return Math.abs(Math.log(value)) > Math.log1p(Math.max(error / value, share));
    }

    @Override
    public String toString() {
        return Text.number(value) + Units.error(error / value);
    }
}
