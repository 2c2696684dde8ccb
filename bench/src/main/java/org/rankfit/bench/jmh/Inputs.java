package org.rankfit.bench.jmh;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** Seeded random arrays, the same for every backend. */
final class Inputs {

    private final SplittableRandom random;

    Inputs() {
        this(1);
    }

    Inputs(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Uniform between −1 and 1. */
    double[] signed(int length) {
        return between(length, -1, 1);
    }

    double[] between(int length, double low, double high) {
        double[] values = new double[length];
        for (int i = 0; i < length; i++) {
            values[i] = low + (high - low) * random.nextDouble();
        }
        return values;
    }

    double[] gaussian(int length) {
        return DoubleStream.generate(random::nextGaussian).limit(length).toArray();
    }

    double[] cauchy(int length) {
        return random.doubles(length).map(u -> Math.tan(Math.PI * u)).toArray();
    }

    int[] indices(int length, int bound) {
        return random.ints(length, 0, bound).toArray();
    }
}
