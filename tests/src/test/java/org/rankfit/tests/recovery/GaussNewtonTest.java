package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

class GaussNewtonTest {

    @ParameterizedTest
    @ValueSource(strings = {"squared", "huber", "cauchy", "l1", "kernel", "covariance", "exponential"})
    void servesEachLossOfResiduals(String loss) {
        Simulation noisy = Examples.completion(Noise.GAUSSIAN);
        assertThat(Examples.error(noisy, Examples.plain(loss).solver(Solver.gaussNewton())))
                .isCloseTo(Examples.error(noisy, Examples.plain(loss).solver(Solver.lbfgs())), withinPercentage(5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "probit", "poisson", "squared"})
    void findsTheSameMinimumUnderWeightsAndPenalties(String loss) {
        Simulation truth = Examples.completion(Noise.GAUSSIAN);
        double[] bits =
                Arrays.stream(truth.values()).map(value -> value > 0 ? 1 : 0).toArray();
        Problem problem = Problem.completion(90, 70, truth.rowIndex(), truth.colIndex(), bits)
                .withWeights(
                        new SplittableRandom(1).doubles(bits.length, 0.5, 2).toArray());
        Recovery.Builder recovery =
                Examples.plain(loss).ridge(2).matrixRidge(0.01).balance(0.1).tolerance(1e-5);
        assertThat(recovery.solver(Solver.gaussNewton()).build().fit(problem).objective())
                .isCloseTo(recovery.solver(Solver.lbfgs()).build().fit(problem).objective(), withinPercentage(0.1));
    }

    /** The last row has fewer cells than the rank, and the last column is zero. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 1e-100, 1, 1e100})
    void survivesSingularSystems(double unit) {
        double[][] table = {{unit, 2 * unit, 0}, {2 * unit, 4 * unit, 0}, {3 * unit, Examples.GAP, Examples.GAP}};
        Fit fit = Examples.exact().rank(2).solver(Solver.gaussNewton()).build().fit(Problem.table(table));
        assertThat(fit.converged()).isTrue();
        assertThat(fit.predict(2, 0)).isCloseTo(3 * unit, within(1e-8 * unit));
        assertThat(fit.predict(2, 1)).isFinite();
    }

    @Test
    void givesTheSameBitsOnAnyNumberOfThreads() {
        Problem problem =
                Simulation.completion(40, 150, 3, 2, Noise.GAUSSIAN, 0.01, 1).problem();
        Recovery.Builder recovery = Examples.plain("squared").ridge(0).solver(Solver.gaussNewton());
        assertThat(recovery.threads(3).build().fit(problem).leftFactor())
                .isEqualTo(recovery.threads(1).build().fit(problem).leftFactor());
    }

    @ParameterizedTest
    @ValueSource(strings = {"gauss-newton", "svp"})
    void aLossOfTheUsersIsRefusedBeforeItIsCalled(String solver) {
        Loss own = Loss.of((residuals, gradient) -> {
            throw new AssertionError("the fit has begun");
        });
        assertThatThrownBy(() -> Examples.exact()
                        .loss(own)
                        .solver(Solver.named(solver))
                        .build()
                        .fit(Problem.table(Examples.TABLE)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(solver + " solver cannot serve")
                .hasMessageContaining("auto, lbfgs, gradient, perturbed-gradient and trust-region can");
    }
}
