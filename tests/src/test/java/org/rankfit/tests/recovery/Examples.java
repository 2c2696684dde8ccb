package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** Problems and settings that several tests share. */
final class Examples {

    static final double GAP = Double.NaN;

    /** Rank 1, with 12 in the gap. */
    static final double[][] TABLE = {{1, 2, 4}, {2, 4, 8}, {3, 6, GAP}};

    static final int RANK = 3;

    private Examples() {}

    static Recovery.Builder exact() {
        return Recovery.builder().rank(1).plain(true).loss(Loss.squared()).ridge(0);
    }

    static Recovery.Builder plain(String loss) {
        return Recovery.builder().rank(RANK).plain(true).loss(Loss.named(loss));
    }

    static Simulation completion(Noise noise) {
        return Simulation.completion(90, 70, RANK, 8, noise, 0.1, 11);
    }

    static Simulation sensing(boolean semidefinite, Noise noise) {
        return Simulation.sensing(14, semidefinite ? 14 : 11, RANK, semidefinite, 8, noise, 0.1, 12);
    }

    static double error(Simulation simulation, Fit fit) {
        return simulation.relativeError(fit.leftFactor(), fit.rightFactor());
    }

    static double error(Simulation simulation, Recovery.Builder recovery) {
        Fit fit = recovery.build().fit(simulation.problem());
        assertThat(fit.converged()).as(fit.summary()).isTrue();
        return error(simulation, fit);
    }

    static List<String> residualLosses() {
        return List.of(
                "adaptive", "kernel", "combined", "covariance", "exponential", "squared", "huber", "cauchy", "l1");
    }

    static byte[] saved(Fit fit) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        fit.save(bytes);
        return bytes.toByteArray();
    }
}
