package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.fail;

/** The reference for linear algebra: sums written from their definitions, which share no code with the backends. */
final class NaiveAlgebra {

    /** A backend may add in any order, so an entry's error is measured against the sum of its terms' sizes. */
    private static final double TOLERANCE = 1e-12;

    private final double[] values;
    private final double[] sizes;
    private final boolean[] unspecified;

    /** Starts from what an output holds before a kernel runs. An entry that gets no term must stay exactly so. */
    NaiveAlgebra(double[] before) {
        values = before.clone();
        sizes = new double[before.length];
        unspecified = new boolean[before.length];
    }

    void clear(int entry) {
        values[entry] = 0;
    }

    void add(int entry, double term) {
        sizes[entry] += Math.abs(term) + (sizes[entry] == 0 ? Math.abs(values[entry]) : 0);
        values[entry] += term;
    }

    /** Lets an entry hold anything. */
    void ignore(int entry) {
        unspecified[entry] = true;
    }

    void check(String backend, double[] actual) {
        for (int i = 0; i < values.length; i++) {
            if (!unspecified[i] && !(Math.abs(actual[i] - values[i]) <= TOLERANCE * sizes[i])) {
                fail("%s backend, entry %d: expected %s but found %s", backend, i, values[i], actual[i]);
            }
        }
    }
}
