package org.rankfit.cli.simulate;

import java.util.SplittableRandom;

/**
 * Random numbers that depend on the seed alone. The JDK may change its own Gaussian sampler and {@code Math.log}'s last
 * bit from one version or processor to the next, so only uniform draws and {@code StrictMath} are used.
 */
final class Draws {

    private final SplittableRandom random;
    private double spareGaussian = Double.NaN;

    Draws(long seed) {
        this(new SplittableRandom(seed));
    }

    private Draws(SplittableRandom random) {
        this.random = random;
    }

    /** Returns an independent stream. */
    Draws split() {
        return new Draws(random.split());
    }

    double uniform() {
        return random.nextDouble();
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    double sign() {
        return random.nextLong() < 0 ? -1 : 1;
    }

    double exponential() {
        return -StrictMath.log(1 - uniform());
    }

    /** Marsaglia's polar method, which gives two values at a time. */
    double gaussian() {
        if (!Double.isNaN(spareGaussian)) {
            double spare = spareGaussian;
            spareGaussian = Double.NaN;
            return spare;
        }
        while (true) {
            double first = 2 * uniform() - 1;
            double second = 2 * uniform() - 1;
            double square = first * first + second * second;
            if (square > 0 && square < 1) {
                double stretch = Math.sqrt(-2 * StrictMath.log(square) / square);
                spareGaussian = second * stretch;
                return first * stretch;
            }
        }
    }

    double[][] gaussians(int rows, int cols) {
        double[][] matrix = new double[rows][cols];
        for (double[] row : matrix) {
            for (int col = 0; col < cols; col++) {
                row[col] = gaussian();
            }
        }
        return matrix;
    }
}
