package org.rankfit.bench.jmh;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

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

    /** Eighths from −1 to 1, whose products and short sums are exact in single precision. */
    float[] eighths(int length) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = random.nextInt(-8, 9) / 8f;
        }
        return values;
    }

    /** One random order of all the indices below a bound after another, so that none comes again before all have. */
    int[] rounds(int length, int bound) {
        int[] order = IntStream.range(0, bound).toArray();
        int[] indices = new int[length];
        for (int i = 0; i < length; i++) {
            int next = i % bound;
            int drawn = random.nextInt(next, bound);
            indices[i] = order[drawn];
            order[drawn] = order[next];
            order[next] = indices[i];
        }
        return indices;
    }

    int[] indices(int length, int bound) {
        return random.ints(length, 0, bound).toArray();
    }
}
