package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Solver;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** Large problems whose rows all have many cells take shortcuts, which naming the solver turns off. */
class WellSampledTest {

    private static Simulation simulation(Noise noise) {
        return Simulation.completion(2500, 1900, Examples.RANK, 21, noise, 0.1, 3);
    }

    @ParameterizedTest
    @CsvSource({"squared,gaussian", "adaptive,outliers"})
    void theShortcutsSaveStepsAndKeepTheAccuracyAndTheBits(String loss, String noise) throws IOException {
        Simulation simulation = simulation(Noise.named(noise));
        Problem problem = simulation.problem();
        Fit quick = Examples.plain(loss).threads(1).build().fit(problem);
        Fit thorough = Examples.plain(loss).solver(Solver.lbfgs()).build().fit(problem);
        assertThat(quick.converged()).isTrue();
        assertThat(quick.iterations()).isLessThan(thorough.iterations());
        assertThat(Examples.error(simulation, quick)).isLessThan(1.005 * Examples.error(simulation, thorough));
        assertThat(Examples.saved(Examples.plain(loss).threads(3).build().fit(problem)))
                .isEqualTo(Examples.saved(quick));
    }

    @Test
    void withoutNoiseTheMatrixComesBackExactly() {
        assertThat(Examples.error(simulation(Noise.NONE), Examples.plain("squared")))
                .isLessThan(1e-10);
    }
}
