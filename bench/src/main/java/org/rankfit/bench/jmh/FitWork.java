package org.rankfit.bench.jmh;

import org.rankfit.Backend;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/**
 * Whole fits under heavy-tailed noise. Their reference is the true matrix, so their deviation is mostly the noise's.
 */
final class FitWork {

    private static final double OVERSAMPLING = 6;
    private static final double NOISE_LEVEL = 0.1;

    private FitWork() {}

    static Workload sensing(Case of) {
        return fit(of, Simulation.sensing(of.size(), of.size(), 3, false, OVERSAMPLING, Noise.STUDENT, NOISE_LEVEL, 1));
    }

    static Workload completion(Case of) {
        return fit(of, Simulation.completion(of.size(), of.size(), 5, OVERSAMPLING, Noise.STUDENT, NOISE_LEVEL, 1));
    }

    private static Workload fit(Case of, Simulation simulation) {
        Problem problem = simulation.problem();
        Recovery recovery = Recovery.builder()
                .plain(true)
                .rank(simulation.leftFactor()[0].length)
                .loss(Loss.adaptive())
                .backend(Backend.named(of.backend()))
                .threads(of.threads())
                .build();
        double[] error = new double[1];
        return new Workload(error, () -> {
                    Fit fit = recovery.fit(problem);
                    error[0] = simulation.relativeError(fit.leftFactor(), fit.rightFactor());
                })
                .checkedBy(() -> error[0]);
    }
}
