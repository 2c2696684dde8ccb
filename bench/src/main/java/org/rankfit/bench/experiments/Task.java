package org.rankfit.bench.experiments;

import org.rankfit.Fit;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** The noiseless problems of Zhu, Li, Tang and Wakin: a square product of two standard normal factors. */
enum Task {
    SENSING,
    COMPLETION;

    /** The paper counts a matrix as recovered at this relative error. */
    static final double RECOVERED = 1e-4;

    Simulation draw(int size, int rank, int measurements, long seed) {
        double oversampling = (double) measurements / freedom(size, rank);
        return this == SENSING
                ? Simulation.sensing(size, size, rank, false, oversampling, Noise.NONE, 0, seed)
                : Simulation.completion(size, size, rank, oversampling, Noise.NONE, 0, seed);
    }

    static int freedom(int size, int rank) {
        return rank * (2 * size - rank);
    }

    static double error(Simulation truth, Fit fit) {
        return truth.relativeError(fit.leftFactor(), fit.rightFactor());
    }
}
