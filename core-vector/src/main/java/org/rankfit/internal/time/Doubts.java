package org.rankfit.internal.time;

import java.util.Arrays;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;

/**
 * How uncertain a cell is, given the other cells. A channel's variance follows from its forecast errors from the nearest
 * known step on each side. A cell's is known exactly where all the other series are known, and where none is; between
 * those, its precision goes by their {@link Support}.
 */
final class Doubts {
    /** The further side of a gap adds at most so many times what it would in a Markov chain. */
    private static final double MOST_HINDSIGHT = 2;

    /** A series without a remainder is given one of this share of its variance, so that it can be divided by. */
    private static final double LEAST_NOISE = 1e-3;

    private static final int STEPS_PER_TASK = 512;

    private final Support support;
    private final Loadings loadings;
    private final int horizon;

    /** For each channel, the precision of a forecast 1, 2, … steps ahead. */
    private final double[][] ahead;

    private final double[] hindsight;
    private final double[] kept;

    /** Takes the number of steps that were fitted, and the furthest distance to tell apart. */
    Doubts(Dynamics dynamics, int steps, int horizon, Machine machine) {
        loadings = dynamics.loadings();
        this.horizon = horizon;
        kept = new double[loadings.series()];
        Arrays.setAll(kept, loadings::kept);
        hindsight = new double[loadings.channels()];
        Memory memory = dynamics.memory();
        ahead = Panels.map(hindsight.length, machine.workers(), channel -> {
            Autoregression process = dynamics.processes().get(channel);
            double[] curve = process.response(memory, steps, horizon);
            double squares = 0;
            for (int h = 0; h < horizon; h++) {
                squares += curve[h] * curve[h];
                curve[h] = 1 / (process.variance() * squares);
            }
            // A lone gap's precision is the sum of the squares of its effects on the innovations.
            double[] unit = new double[steps];
            unit[(memory.start(memory.stages() - 1, steps) + steps - 1) / 2] = 1;
            double[] effects = memory.innovations(unit, process.weights());
            double later = (machine.dot(effects, effects) - 1) * curve[0];
            hindsight[channel] = Math.min(later / (curve[0] - curve[horizon - 1] + Double.MIN_NORMAL), MOST_HINDSIGHT);
            return curve;
        });
        double[][] scaled = new double[loadings.rank()][kept.length];
        double[] noise = new double[kept.length];
        for (int series = 0; series < kept.length; series++) {
            for (int c = 0; c < loadings.rank(); c++) {
                scaled[c][series] = loadings.synthesis()[c][series] / Math.sqrt(precision(c, 1, 1));
            }
            noise[series] = LEAST_NOISE / extremes(series, 1, 1)[1]
                    + (ahead.length > loadings.rank() ? kept[series] / precision(loadings.rank() + series, 1, 1) : 0);
        }
        support = new Support(scaled, noise, machine);
    }

    /** Returns each cell's variance had it been left out, given which cells are known. */
    double[][] of(boolean[][] known, Workers workers) {
        int steps = known[0].length;
        double[][] shares = new double[steps][];
        workers.forParts(steps, STEPS_PER_TASK, (from, to) -> {
            boolean[] last = new boolean[0];
            for (int t = from; t < to; t++) {
                boolean[] now = new boolean[known.length];
                for (int series = 0; series < now.length; series++) {
                    now[series] = known[series][t];
                }
                shares[t] = Arrays.equals(now, last) ? shares[t - 1] : support.shares(now);
                last = now;
            }
        });
        return Panels.map(known.length, workers, series -> {
            boolean[] line = known[series];
            int[] before = new int[steps];
            for (int t = 0, distance = horizon; t < steps; t++) {
                before[t] = distance;
                distance = line[t] ? 1 : Math.min(distance + 1, horizon);
            }
            double[] variances = new double[steps];
            double[] lone = extremes(series, 1, 1);
            for (int t = steps - 1, after = horizon; t >= 0; t--) {
                double[] ends = before[t] + after == 2 ? lone : extremes(series, before[t], after);
                variances[t] = 1 / (ends[0] + shares[t][series] * (ends[1] - ends[0]));
                after = line[t] ? 1 : Math.min(after + 1, horizon);
            }
            return variances;
        });
    }

    /** Returns the variance of a series' forecast, so many steps ahead. */
    double ofForecast(int series, int steps) {
        return 1 / extremes(series, steps, horizon)[0];
    }

    /** Returns the chain that is like a series, given all the others. */
    Chain chainOfSeries(int series) {
        return new Chain(extremes(series, 1, 1)[1], extremes(series, horizon, horizon)[1]);
    }

    Chain chainOfChannel(int channel) {
        return new Chain(precision(channel, 1, 1), ahead[channel][horizon - 1]);
    }

    /** Returns a cell's precision if no other series is known, and if all are. */
    private double[] extremes(int series, int before, int after) {
        double variance = 0;
        double precision = 0;
        for (int c = 0; c < loadings.rank(); c++) {
            double own = precision(c, before, after);
            variance += loadings.synthesis()[c][series] * loadings.synthesis()[c][series] / own;
            precision += loadings.analysis()[c][series] * loadings.analysis()[c][series] * own;
        }
        if (ahead.length > loadings.rank()) {
            double own = precision(loadings.rank() + series, before, after);
            variance += kept[series] / own;
            precision += kept[series] * own;
        }
        return new double[] {1 / variance, precision};
    }

    private double precision(int channel, int before, int after) {
        double[] curve = ahead[channel];
        return curve[Math.min(before, after) - 1]
                + hindsight[channel] * (curve[Math.max(before, after) - 1] - curve[horizon - 1]);
    }
}
