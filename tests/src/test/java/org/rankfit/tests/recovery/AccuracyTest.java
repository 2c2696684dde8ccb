package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Start;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

class AccuracyTest {

    @ParameterizedTest
    @MethodSource("org.rankfit.tests.recovery.Examples#residualLosses")
    void noiselessProblemsComeBackExactly(String loss) {
        for (Simulation simulation : List.of(
                Examples.completion(Noise.NONE),
                Examples.sensing(true, Noise.NONE),
                Examples.sensing(false, Noise.NONE))) {
            assertThat(Examples.error(simulation, Examples.plain(loss))).isLessThan(1e-10);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"adaptive", "kernel", "cauchy"})
    void grossOutliersCostLittle(String loss) {
        double clean = Examples.error(Examples.completion(Noise.GAUSSIAN), Examples.plain("squared"));
        assertThat(Examples.error(Examples.completion(Noise.ONE_SIDED), Examples.plain(loss)))
                .isLessThan(1.7 * clean);
    }

    @Test
    void theAdaptiveLossLearnsBimodalNoise() {
        Simulation simulation = Examples.completion(Noise.BIMODAL);
        assertThat(Examples.error(simulation, Examples.plain("adaptive")))
                .isLessThan(0.4 * Examples.error(simulation, Examples.plain("squared")));
    }

    @Test
    void theKernelLossFindsTheOffset() {
        Random random = new Random(1);
        double[] slopes = random.doubles(30).toArray();
        double[] levels = random.doubles(20).toArray();
        double[][] table = new double[30][20];
        for (int row = 0; row < 30; row++) {
            for (int col = 0; col < 20; col++) {
                table[row][col] = 5 + levels[col] + slopes[row] * col;
            }
        }
        double hidden = table[3][4];
        table[3][4] = Examples.GAP;
        for (Loss loss : List.of(Loss.kernel(), Loss.kernel().withBandwidth(1))) {
            Fit fit = Recovery.builder().rank(2).plain(true).loss(loss).build().fit(Problem.table(table));
            assertThat(fit.predict(3, 4)).isCloseTo(hidden, within(1e-8));
        }
    }

    @ParameterizedTest
    @CsvSource({"1e-200,1", "1e200,1", "7,1e-150", "1e100,1e180"})
    void unitsChangeNothingButTheUnits(double valueUnit, double operatorUnit) {
        Simulation simulation = Examples.sensing(false, Noise.LAPLACE);
        double[][] matrices = Arrays.stream(simulation.matrices())
                .map(matrix -> times(matrix, operatorUnit))
                .toArray(double[][]::new);
        Problem scaled = Problem.sensing(14, 11, matrices, times(simulation.values(), valueUnit));
        for (String loss : List.of("adaptive", "squared", "l1")) {
            Recovery recovery = Examples.plain(loss).build();
            assertThat(times(recovery.fit(scaled).predictRow(2), operatorUnit / valueUnit))
                    .containsExactly(recovery.fit(simulation.problem()).predictRow(2), within(1e-3));
        }
    }

    /** With every cell measured, the squared loss and a ridge shrink each singular value by that ridge. */
    @Test
    void theRidgeAndTheObjectiveAreInTheUsersUnits() {
        Fit fit = Examples.exact().ridge(100).tolerance(1e-12).build().fit(Problem.table(new double[][] {
            {180, 240}, {240, 320}
        }));
        assertThat(fit.singularValues()[0]).isCloseTo(400, within(1e-7));
        assertThat(fit.objective()).isCloseTo(0.5 * 100 * 100 + 100 * 400, within(1e-6));
        assertThat(fit.trainRmse()).isCloseTo(50, within(1e-7));
    }

    @Test
    void randomStartsReachTheSameMatrix() {
        assertThat(Examples.error(
                        Examples.completion(Noise.NONE),
                        Examples.plain("squared").start(Start.random())))
                .isLessThan(1e-10);
    }

    @Test
    void aWarmStartSavesStepsAndMayGrowTheRank() {
        Simulation simulation = Examples.completion(Noise.GAUSSIAN);
        Fit cold = Examples.plain("cauchy").build().fit(simulation.problem());
        Fit warm = Examples.plain("cauchy").start(Start.from(cold)).build().fit(simulation.problem());
        assertThat(warm.iterations()).isLessThan(cold.iterations());

        Fit narrow = Examples.plain("squared").rank(1).build().fit(simulation.problem());
        assertThat(Examples.error(simulation, Examples.plain("squared").start(Start.from(narrow))))
                .isLessThan(1.05 * Examples.error(simulation, cold));
    }

    private static double[] times(double[] values, double factor) {
        return Arrays.stream(values).map(value -> value * factor).toArray();
    }
}
