package org.rankfit.internal.time;

import java.util.Arrays;
import org.rankfit.internal.algebra.Cholesky;
import org.rankfit.internal.kernels.Machine;

/**
 * Learns the processes of some channels without gaps, by least squares. Each one's weights are drawn towards those that
 * suit them all, so that many short series teach each other, and those towards Holt and Winters'.
 */
final class Regression {
    /**
     * A channel's weights differ from the common ones by about 1/45, and those from the usual ones likewise. The readings
     * are much alike, so looser weights fit the noise of a few hundred steps, and forecast far worse.
     */
    private static final double RIDGE = 2000;

    /** No innovation has a smaller variance, on values near 1. */
    private static final double LEAST_VARIANCE = 1e-8;

    /** A response may grow by this factor from the first half of the steps to the second, as a trend's does. */
    private static final double MOST_GROWTH = 2;

    /** The weights of a process that grows faster are first cut by this share, and then by twice as much each time. */
    private static final double FIRST_CUT = 1e-3;

    private static final int BLOCK = 256;

    private final Memory memory;
    private final Machine machine;
    private final int steps;

    /** The index of the predicted value, which follows the readings. */
    private final int target;

    Regression(Memory memory, int steps, Machine machine) {
        this.memory = memory;
        this.machine = machine;
        this.steps = steps;
        target = memory.size();
    }

    Autoregression[] learn(double[][] channels) {
        int count = channels.length;
        double[][][][] moments = new double[count][][][];
        machine.workers().run(count, channel -> moments[channel] = moments(channels[channel]));
        double[][][] weights = new double[count][memory.stages()][];
        double[][] variances = new double[count][memory.stages()];
        for (int stage = 0; stage < memory.stages(); stage++) {
            double[][] pooled = new double[target + 1][target + 1];
            double[] noise = new double[count];
            for (int channel = 0; channel < count; channel++) {
                double[][] own = moments[channel][stage];
                double[] alone =
                        solve(own, stage, LEAST_VARIANCE + own[target][target] / steps / steps, new double[target]);
                noise[channel] = variance(own, alone, memory.size(stage));
                for (int i = 1; i <= target; i++) {
                    Panels.add(1 / noise[channel], own[i], pooled[i]);
                }
            }
            // Each channel has a constant of its own, so none is pooled.
            Arrays.stream(pooled).forEach(row -> row[0] = 0);
            double[] common = solve(pooled, stage, RIDGE, memory.usualWeights(stage));
            for (int channel = 0; channel < count; channel++) {
                double[][] own = moments[channel][stage];
                weights[channel][stage] = solve(own, stage, RIDGE * noise[channel], common);
                // The ridge takes its share of the weights' freedom.
                double freedom = memory.size(stage) * own[0][0] / (own[0][0] + RIDGE);
                variances[channel][stage] = variance(own, weights[channel][stage], freedom);
            }
        }
        Autoregression[] processes = new Autoregression[count];
        machine.workers().run(count, channel -> {
            double spread = machine.dot(channels[channel], channels[channel]) / steps + LEAST_VARIANCE;
            processes[channel] = stable(new Autoregression(weights[channel], variances[channel], spread));
        });
        return processes;
    }

    /** Returns for each stage the sums of products of the readings and the value, from its first step to the end. */
    private double[][][] moments(double[] values) {
        double[][][] sums = new double[memory.stages()][target + 1][target + 1];
        int width = target + 1;
        double[] block = new double[BLOCK * width];
        double[] products = new double[width * width];
        Memory.Reader reader = memory.new Reader(values);
        for (int stage = 0; stage < sums.length; stage++) {
            for (int t = memory.start(stage, steps), end = memory.start(stage + 1, steps); t < end; ) {
                int filled = 0;
                for (; filled < BLOCK && t < end; filled++, t++) {
                    reader.advance();
                    System.arraycopy(reader.readings, 0, block, filled * width, target);
                    block[filled * width + target] = values[t];
                }
                machine.kernels().gemm(true, false, width, width, filled, block, 0, block, 0, products, 0);
                for (int i = 0; i < width; i++) {
                    machine.kernels().axpy(1, products, i * width, sums[stage][i], 0, width);
                }
            }
        }
        for (int stage = sums.length - 2; stage >= 0; stage--) {
            for (int i = 0; i <= target; i++) {
                Panels.add(1, sums[stage + 1][i], sums[stage][i]);
            }
        }
        return sums;
    }

    /** Ridge regression about some weights. The constant has a ridge of one step, whatever the values' size. */
    private double[] solve(double[][] sums, int stage, double ridge, double[] centre) {
        int size = memory.size(stage);
        Cholesky matrix = new Cholesky(size);
        double[] weights = new double[size];
        for (int i = 0; i < size; i++) {
            weights[i] = sums[i][target] + ridge * centre[i];
            for (int j = i; j < size; j++) {
                matrix.set(i, j, sums[i][j]);
            }
        }
        // The reader leaves the future of the values at zero, so those taps get no weight.
        Cholesky factor = new Cholesky(size);
        if (!factor.factorise(matrix, i -> i == 0 ? 1 : ridge + 1e-12 * sums[i][i], machine)) {
            return centre.clone();
        }
        factor.solve(weights);
        return Arrays.copyOf(weights, target);
    }

    /** The first sum counts the steps. */
    private double variance(double[][] sums, double[] weights, double freedom) {
        double[] residual = Arrays.copyOf(weights, target + 1);
        residual[target] = -1;
        double squares = 0;
        for (int i = 0; i <= target; i++) {
            squares += residual[i] * machine.dot(sums[i], residual);
        }
        return Math.max(squares / Math.max(sums[0][0] - freedom, (sums[0][0] + 1) / 2), LEAST_VARIANCE);
    }

    /** Least squares may give a process that explodes, which no forecast could use. */
    private Autoregression stable(Autoregression process) {
        double[] last = process.weights()[memory.stages() - 1];
        for (double cut = FIRST_CUT; explodes(process); cut = Math.min(2 * cut, 1)) {
            for (int i = 1; i < last.length; i++) {
                last[i] *= 1 - cut;
            }
        }
        return process;
    }

    private boolean explodes(Autoregression process) {
        double[] response = process.response(memory, memory.start(memory.stages() - 1, steps), steps);
        double early = 0;
        for (int t = 0; t < steps; t++) {
            if (2 * t < steps) {
                early = Math.max(early, Math.abs(response[t]));
            } else if (!(Math.abs(response[t]) <= MOST_GROWTH * early)) {
                return true;
            }
        }
        return false;
    }
}
