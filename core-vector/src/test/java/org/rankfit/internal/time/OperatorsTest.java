package org.rankfit.internal.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.internal.kernels.Workers;

class OperatorsTest {
    private static final int[][] PERIODS = {{}, {2}, {5, 15}, {3, 7, 39}};
    private static final int STEPS = 40;

    /** The first two taps of the values themselves lie in the future. */
    private static final int FUTURE_TAPS = 2;

    private static final Machine MACHINE = Machine.serial(new ScalarKernels());

    private final Random random = new Random(1);

    @Test
    void theFilterPredictsAsTheReaderDoes() {
        for (int[] periods : PERIODS) {
            Memory memory = new Memory(periods);
            double[][] weights = weights(memory);
            double[] values = normal(STEPS);
            double[] innovations = memory.innovations(values, weights);
            Memory.Reader reader = memory.new Reader(values);
            for (int stage = 0; stage < memory.stages(); stage++) {
                for (int t = memory.start(stage, STEPS); t < memory.start(stage + 1, STEPS); t++) {
                    reader.advance();
                    assertThat(innovations[t]).isCloseTo(values[t] - reader.predict(weights[stage]), within(1e-10));
                }
            }
        }
    }

    @Test
    void theFilterHasItsAdjoint() {
        for (int[] periods : PERIODS) {
            Memory memory = new Memory(periods);
            double[][] weights = weights(memory);
            double[] x = normal(STEPS);
            double[] y = normal(STEPS);
            assertThat(MACHINE.dot(memory.innovations(x, weights), y))
                    .isCloseTo(MACHINE.dot(x, memory.adjoint(y, weights)), within(1e-9));
        }
    }

    @Test
    void theSplitHasItsAdjointAndItsInverse() {
        for (int rank : new int[] {2, 5}) {
            double[][] x = panel(5, STEPS);
            Loadings loadings = Loadings.learn(panel(5, STEPS), panel(rank, 5), MACHINE);
            double[][] y = panel(loadings.channels(), STEPS);
            assertThat(Panels.dot(loadings.split(x, Workers.SERIAL), y, MACHINE))
                    .isCloseTo(Panels.dot(x, loadings.adjoint(Panels.copy(y), Workers.SERIAL), MACHINE), within(1e-9));
            double[][] back = loadings.join(loadings.split(x, Workers.SERIAL), Workers.SERIAL);
            for (int series = 0; series < x.length; series++) {
                assertThat(back[series]).containsExactly(x[series], within(1e-9));
            }
        }
    }

    @Test
    void thePullIsTheGradientOfTheLoss() {
        Memory memory = new Memory(new int[] {5});
        double[][] weights = weights(memory);
        weights[1][0] = 0.3;
        Autoregression process = new Autoregression(weights, new double[] {2, 0.5}, 3);
        double[] values = normal(STEPS);
        double[] pull = process.pull(memory, values, true, null);
        for (int t = 0; t < STEPS; t++) {
            values[t] += 1e-4;
            double above = loss(process, memory, values);
            values[t] -= 2e-4;
            assertThat(pull[t]).isCloseTo((above - loss(process, memory, values)) / 2e-4, within(1e-5));
            values[t] += 1e-4;
        }
    }

    @Test
    void aWarpHasItsInverseAndNoKinkAtItsKnee() {
        for (double power : new double[] {0, 0.5, 1}) {
            Warp warp = new Warp(power, 2);
            for (double value : new double[] {-5, 0, 2, 2.1, 300}) {
                assertThat(warp.undo(warp.apply(value))).isCloseTo(value, within(1e-9));
            }
            assertThat((warp.apply(2 + 1e-6) - warp.apply(2)) / 1e-6).isCloseTo(1, within(1e-5));
        }
    }

    @Test
    void twoSensorsThatFailTogetherDoNotVouchForEachOther() {
        Support support = new Support(new double[][] {{1, 1, 0}, {0, 0, 1}}, new double[] {0.1, 0.1, 0.1}, MACHINE);
        assertThat(support.shares(new boolean[] {false, false, true})[0]).isCloseTo(0, within(1e-9));
        assertThat(support.shares(new boolean[] {false, true, false})[0]).isCloseTo(1, within(1e-9));
    }

    private static double loss(Autoregression process, Memory memory, double[] values) {
        double sum = values[0] * values[0] / process.spread();
        Memory.Reader reader = memory.new Reader(values);
        for (int t = 1; t < values.length; t++) {
            int stage = t < memory.periods()[0] ? 0 : 1;
            reader.advance();
            sum += Math.pow(values[t] - reader.predict(process.weights()[stage]), 2) / process.variances()[stage];
        }
        return sum / 2;
    }

    /** Gives a weight to every reading that a stage may use, but the constant. */
    private double[][] weights(Memory memory) {
        double[][] weights = new double[memory.stages()][memory.size()];
        for (int stage = 0; stage < weights.length; stage++) {
            for (int i = 1 + FUTURE_TAPS; i < memory.size(stage); i++) {
                weights[stage][i] = random.nextGaussian();
            }
        }
        return weights;
    }

    private double[][] panel(int lines, int length) {
        double[][] panel = new double[lines][];
        Arrays.setAll(panel, line -> normal(length));
        return panel;
    }

    private double[] normal(int length) {
        double[] values = new double[length];
        Arrays.setAll(values, i -> random.nextGaussian());
        return values;
    }
}
