package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.Start;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

class FactoredSolversTest {

    @ParameterizedTest
    @ValueSource(strings = {"auto", "lbfgs", "gradient", "perturbed-gradient", "trust-region", "gauss-newton"})
    void eachRecoversNoiselessMatricesFromRandomStarts(String solver) {
        for (Simulation simulation : List.of(
                Examples.completion(Noise.NONE),
                Examples.sensing(true, Noise.NONE),
                Examples.sensing(false, Noise.NONE))) {
            for (String loss : List.of("squared", "adaptive")) {
                assertThat(Examples.error(
                                simulation,
                                Examples.plain(loss)
                                        .solver(Solver.named(solver))
                                        .start(Start.random())))
                        .isLessThan(1e-8);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gradient", "perturbed-gradient", "trust-region", "gauss-newton"})
    void eachAgreesWithLbfgsUnderNoise(String solver) {
        Simulation simulation = Examples.completion(Noise.STUDENT);
        assertThat(Examples.error(simulation, Examples.plain("adaptive").solver(Solver.named(solver))))
                .isCloseTo(
                        Examples.error(simulation, Examples.plain("adaptive").solver(Solver.lbfgs())),
                        withinPercentage(3));
    }

    @ParameterizedTest
    @CsvSource({"trust-region, 0", "perturbed-gradient, 0", "gradient, 1"})
    void onlySomeLeaveTheSaddleAtZero(String solver, double error) {
        Start zero = Start.from(new double[90][Examples.RANK], new double[70][Examples.RANK]);
        Recovery.Builder recovery =
                Examples.plain("squared").ridge(0).solver(Solver.named(solver)).start(zero);
        assertThat(Examples.error(Examples.completion(Noise.NONE), recovery)).isCloseTo(error, within(1e-8));
    }

    /** At u = v = 10 with y = 400, the gradient in each is (100 − 400)·10. */
    @Test
    void aFixedStepIsInTheUsersUnits() {
        Fit fit = Examples.exact()
                .solver(Solver.gradient().withStep(1e-3))
                .start(Start.from(new double[][] {{10}}, new double[][] {{10}}))
                .tolerance(0)
                .maxIterations(1)
                .build()
                .fit(Problem.table(new double[][] {{400}}));
        assertThat(fit.leftFactor()[0][0]).isCloseTo(13, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.03, 1, 1e100})
    void tooLongAStepIsReportedAsDivergence(double step) {
        Fit fit = Examples.plain("squared")
                .solver(Solver.gradient().withStep(step))
                .build()
                .fit(Examples.completion(Noise.GAUSSIAN).problem());
        assertThat(fit.converged()).isFalse();
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("diverged"));
        assertThat(fit.objective() + fit.predict(0, 0)).isFinite();
    }

    /** The weighted problem of Zhu and others' Remark 6, which at a = 3 has a spurious minimum. */
    @Test
    void restartsEscapeASpuriousMinimum() {
        Problem problem = Problem.table(new double[][] {{1, 1}, {1, 1}})
                .withWeights(new double[] {4, 1, 1, 4})
                .asPositiveSemidefinite();
        double[][] trap = {{0.7}, {-0.8}};
        Recovery.Builder recovery = Examples.exact().tolerance(1e-12).start(Start.from(trap, trap));
        assertThat(recovery.build().fit(problem).predict(0, 1)).isCloseTo(-0.6, within(1e-9));
        assertThat(recovery.restarts(5).build().fit(problem).predict(0, 1)).isCloseTo(1, within(1e-9));
    }

    @Test
    void theBalanceTermEvensTheFactors() {
        Start uneven = Start.from(new double[][] {{10}, {20}, {30}}, new double[][] {{0.1}, {0.2}, {0.4}});
        Fit fit = Examples.exact()
                .balance(0.1)
                .tolerance(1e-13)
                .start(uneven)
                .build()
                .fit(Problem.table(Examples.TABLE));
        assertThat(fit.predict(2, 2)).isCloseTo(12, within(1e-7));
        assertThat(fit.leftFactor()[0][0] * Math.sqrt(14))
                .isCloseTo(fit.rightFactor()[0][0] * Math.sqrt(21), within(1e-7));
    }

    @Test
    void aRankAboveTheTrueOneDoesNoHarm() {
        Simulation simulation = Examples.sensing(false, Noise.NONE);
        Fit fit =
                Examples.plain("squared").rank(5).start(Start.random()).build().fit(simulation.problem());
        assertThat(Examples.error(simulation, fit)).isLessThan(1e-8);
        assertThat(fit.effectiveRank()).isEqualTo(Examples.RANK);
    }
}
