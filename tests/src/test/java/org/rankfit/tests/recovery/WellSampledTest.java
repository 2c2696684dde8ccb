package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Fit;
import org.rankfit.Interval;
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

    /** Only some of the rows and columns are asked whether the noise is even. */
    @Test
    void noiseThatDiffersByRowIsSeen() {
        Simulation simulation = simulation(Noise.NONE);
        SplittableRandom random = new SplittableRandom(1);
        double[] values = new double[simulation.values().length];
        Arrays.setAll(
                values,
                i -> simulation.values()[i] + (simulation.rowIndex()[i] % 2 == 0 ? 0.1 : 0.4) * random.nextGaussian());
        Fit fit = Examples.plain("squared")
                .build()
                .fit(Problem.completion(2500, 1900, simulation.rowIndex(), simulation.colIndex(), values));

        Interval quiet = fit.interval(0, 0, 0.9);
        Interval noisy = fit.interval(1, 0, 0.9);
        assertThat((noisy.upper() - noisy.lower()) / (quiet.upper() - quiet.lower()))
                .isBetween(2.5, 5.0);
    }
}
