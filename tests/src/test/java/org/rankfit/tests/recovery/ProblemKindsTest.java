package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import org.rankfit.spi.MatrixFunction;

class ProblemKindsTest {

    private final Random random = new Random(21);
    private final Simulation truth = Examples.completion(Noise.NONE);

    @Test
    void weightsFavourThePreciseMeasurements() {
        double[] deviations = random.doubles(truth.values().length)
                .map(u -> u < 0.5 ? 0.01 : 1)
                .toArray();
        Problem noisy = cells(i -> truth.values()[i] + deviations[i] * random.nextGaussian());
        Problem weighted = noisy.withWeights(Arrays.stream(deviations)
                .map(deviation -> 1 / (deviation * deviation))
                .toArray());
        Recovery recovery = Examples.plain("squared").build();
        assertThat(Examples.error(truth, recovery.fit(weighted)))
                .isLessThan(0.2 * Examples.error(truth, recovery.fit(noisy)));
    }

    @Test
    void aWeightOfZeroIsAGap() {
        Problem problem = Problem.table(new double[][] {{1, 2, 4}, {2, 4, 8}, {3, 6, 99}, {7, 7, 7}})
                .withWeights(new double[] {1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0});
        Fit fit = Examples.plain("adaptive").rank(1).build().fit(problem);
        assertThat(fit.predict(2, 2)).isCloseTo(12, within(1e-8));
        assertThat(fit.knows(3, 0)).isFalse();
        assertThat(fit.outliers()).isEmpty();
    }

    @Test
    void aWeightCountsALikelihoodsTermSoManyTimes() {
        Problem problem = Problem.completion(1, 1, new int[2], new int[2], new double[] {1, 0})
                .withWeights(new double[] {3, 1});
        for (Loss loss : List.of(Loss.logistic(), Loss.probit(20))) {
            assertThat(Examples.exact()
                            .loss(loss)
                            .tolerance(0)
                            .solver(Solver.trustRegion())
                            .build()
                            .fit(problem)
                            .predict(0, 0))
                    .isCloseTo(0.75, within(1e-7));
        }
    }

    @Test
    void robustPcaSplitsATableWithGaps() {
        double[] spikes = random.doubles(truth.values().length)
                .map(u -> u < 0.05 ? 20 + 100 * u : 0)
                .toArray();
        Fit fit = Examples.plain("adaptive").build().fit(cells(i -> truth.values()[i] + spikes[i]));
        assertThat(Examples.error(truth, fit)).isLessThan(1e-9);
        assertThat(IntStream.range(0, spikes.length)
                        .mapToDouble(i -> fit.sparseRow(truth.rowIndex()[i])[truth.colIndex()[i]])
                        .toArray())
                .containsExactly(spikes, within(1e-8));
    }

    @Test
    void rankOneSensingRecoversTheMatrix() {
        Simulation small = Examples.sensing(false, Noise.NONE);
        double[][] left = gaussians(500, 14);
        double[][] right = gaussians(500, 11);
        double[] values = IntStream.range(0, 500)
                .mapToDouble(i -> IntStream.range(0, 14 * 11)
                        .mapToDouble(
                                cell -> left[i][cell / 11] * small.trueRow(cell / 11)[cell % 11] * right[i][cell % 11])
                        .sum())
                .toArray();
        assertThat(Examples.error(
                        small, Examples.plain("adaptive").build().fit(Problem.rankOneSensing(left, right, values))))
                .isLessThan(1e-9);
    }

    @Test
    void anySmoothFunctionIsMinimised() {
        double[] target = {1, 2, 4, 2, 4, 8};
        MatrixFunction logCosh = (matrix, gradient) -> {
            Arrays.setAll(gradient, i -> Math.tanh(matrix[i] - target[i]) + 0.1 * (matrix[i] - target[i]));
            return 5
                    + IntStream.range(0, 6)
                            .mapToDouble(i -> matrix[i] - target[i])
                            .map(d -> Math.log(Math.cosh(d)) + 0.05 * d * d)
                            .sum();
        };
        Fit fit = Recovery.builder().rank(1).build().fit(Problem.minimizing(2, 3, logCosh));
        assertThat(fit.converged()).isTrue();
        assertThat(fit.predictRow(1)).containsExactly(new double[] {2, 4, 8}, within(1e-7));
        assertThat(fit.objective()).isCloseTo(5, within(1e-12));
    }

    @Test
    void oneBitDataGiveTheMatrixInEitherCoding() {
        double[] signs = Arrays.stream(truth.values())
                .map(value -> Math.signum(value + 0.8 * random.nextGaussian()))
                .toArray();
        Recovery probit = Examples.plain("probit").loss(Loss.probit(0.8)).build();
        Fit fit = probit.fit(cells(i -> signs[i]));
        assertThat(Examples.error(truth, fit)).isLessThan(0.5);
        assertThat(probit.fit(cells(i -> Math.max(signs[i], 0))).predictRow(0)).isEqualTo(fit.predictRow(0));
        assertThat(Examples.plain("logistic").build().fit(cells(i -> signs[i])).predictRow(0))
                .containsExactly(fit.predictRow(0), within(0.1));
    }

    /** With every cell measured, ½‖M − Y‖² + ½η‖M‖² is least at Y/(1 + η). */
    @Test
    void theMatrixRidgeShrinksInTheUsersUnits() {
        Fit fit = Examples.exact().matrixRidge(3).tolerance(1e-12).build().fit(Problem.table(new double[][] {
            {400, 800}, {800, 1600}
        }));
        assertThat(fit.predictRow(0)).containsExactly(new double[] {100, 200}, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "probit"})
    void separableVotesStayInsideTheUnitInterval(String loss) {
        Problem problem = Problem.table(new double[][] {{1, 1, 1, 1}, {1, 0, 1, 0}, {0, 1, 0, Examples.GAP}});
        for (Recovery.Builder recovery : List.of(
                Examples.plain(loss).rank(2), Examples.plain(loss).rank(2).ridge(0))) {
            Fit fit = recovery.build().fit(problem);
            assertThat(Arrays.stream(fit.predictRow(0))).allMatch(probability -> probability > 0 && probability < 1);
            assertThat(Arrays.stream(fit.leftFactor()[0]).sum()).isFinite();
        }
    }

    @Test
    void countsGiveTheirRates() {
        Fit fit =
                Examples.plain("poisson").rank(4).build().fit(cells(i -> count(Math.exp(3 + 0.3 * truth.values()[i]))));
        assertThat(Arrays.stream(fit.predictRow(0))
                        .map(rate -> (Math.log(rate) - 3) / 0.3)
                        .toArray())
                .containsExactly(truth.trueRow(0), within(1.2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "kernel"})
    void residualLossesWorkBehindALogisticLink(String loss) {
        Problem problem = cells(i -> 1 / (1 + Math.exp(-truth.values()[i])));
        Fit fit = Examples.plain(loss)
                .loss(Loss.named(loss).withLogisticLink())
                .build()
                .fit(problem);
        assertThat(Examples.error(truth, fit)).isLessThan(1e-8);
        assertThat(fit.predict(0, 0)).isCloseTo(1 / (1 + Math.exp(-truth.trueRow(0)[0])), within(1e-8));
    }

    @Test
    void heldOutMeasurementsKeepTheCombinedLossRobust() {
        Simulation dirty = Examples.completion(Noise.OUTLIERS);
        double chosen = Examples.error(dirty, Examples.plain("combined"));
        assertThat(chosen).isLessThan(1.1 * Examples.error(dirty, Examples.plain("kernel")));
        assertThat(Examples.error(
                        dirty, Examples.plain("combined").loss(Loss.combined().withMix(0.5))))
                .isGreaterThan(3 * chosen);
    }

    @Test
    void valuesThatALossCannotTakeAreRefusedWithTheirPlace() {
        Problem problem = Problem.table(new double[][] {{1, 0}, {-1, 0}});
        assertThatThrownBy(() -> Examples.exact().loss(Loss.logistic()).build().fit(problem))
                .hasMessageContaining("row 1, column 0 is -1.0");
        assertThatThrownBy(() -> Examples.exact().loss(Loss.poisson()).build().fit(problem))
                .hasMessageContaining("row 1, column 0 is -1.0");
        assertThatThrownBy(() -> problem.withWeights(new double[] {1, 1, -2, 1}))
                .hasMessageContaining("weights[2] is -2.0");
    }

    private Problem cells(IntToDoubleFunction value) {
        return Problem.completion(
                90,
                70,
                truth.rowIndex(),
                truth.colIndex(),
                IntStream.range(0, truth.values().length).mapToDouble(value).toArray());
    }

    private double[][] gaussians(int count, int length) {
        return Stream.generate(() -> DoubleStream.generate(random::nextGaussian)
                        .limit(length)
                        .toArray())
                .limit(count)
                .toArray(double[][]::new);
    }

    /** Counts the arrivals of a Poisson process in one unit of time. */
    private double count(double rate) {
        return DoubleStream.iterate(
                        random.nextExponential(), time -> time < rate, time -> time + random.nextExponential())
                .count();
    }
}
