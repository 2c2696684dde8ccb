package org.rankfit.bench.jmh;

import java.util.stream.IntStream;

/** The reference for an array of sums: their terms, added one by one. */
final class Terms {

    private final double[] sums;
    private final double[] sizes;

    Terms(int length) {
        sums = new double[length];
        sizes = new double[length];
    }

    void add(int entry, double term) {
        sums[entry] += term;
        sizes[entry] += Math.abs(term);
    }

    /** The largest error of an entry over the sum of its terms' sizes. Entries without terms do not count. */
    double deviation(double[] actual) {
        return IntStream.range(0, sums.length)
                .filter(entry -> sizes[entry] > 0)
                .mapToDouble(entry -> Math.abs(actual[entry] - sums[entry]) / sizes[entry])
                .max()
                .orElseThrow();
    }
}
