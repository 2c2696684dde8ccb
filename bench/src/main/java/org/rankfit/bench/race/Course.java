package org.rankfit.bench.race;

import org.rankfit.Loss;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/**
 * A square completion problem with standard normal factors, and the error that ends its race.
 *
 * @param noise the standard deviation of the Gaussian noise
 * @param goal the relative error of the matrix or, under noise, the RMSE to expect on new cells
 * @param libmf LIBMF's tuned step, and the number of epochs at which the search for the fewest starts
 * @param softImputePasses as many as take softImpute about as long as LIBMF needs
 */
record Course(
        String name, int size, int rank, int cells, double noise, double goal, Tuning libmf, int softImputePasses) {

    static final Course SPARSE = new Course("Sparse", 5_120, 5, 153_525, 0, 1e-4, new Tuning(0.2, 1000), 300);
    static final Course LARGE = new Course("Large", 20_000, 10, 4_000_000, 0.1, 0.1065, new Tuning(0.1, 22), 10);

    record Tuning(double step, int epochs) {}

    Simulation draw(long seed) {
        double freedom = rank * (2.0 * size - rank);
        return Simulation.completion(
                size,
                size,
                rank,
                cells / freedom,
                noise > 0 ? Noise.GAUSSIAN : Noise.NONE,
                noise / Math.sqrt(rank),
                seed);
    }

    /** Returns the error in the terms of {@link #goal}. */
    double error(Simulation simulation, double[][] left, double[][] right) {
        double relative = simulation.relativeError(left, right);
        return noise > 0 ? Math.hypot(noise, relative * simulation.cleanDeviation()) : relative;
    }

    Recovery.Builder recovery(String loss, int threads) {
        return Recovery.builder().plain(true).rank(rank).loss(Loss.named(loss)).threads(threads);
    }
}
