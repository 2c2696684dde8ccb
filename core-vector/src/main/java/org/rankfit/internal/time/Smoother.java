package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;

/**
 * Finds the likeliest panel under a prior of precision Q and a Gaussian measurement of precision W in each cell, by
 * conjugate gradients on Q + W. Each series is preconditioned by its own {@link Chain}. Steps at which no series is known
 * get the channels' chains too, since there the series move together.
 */
final class Smoother {
    /** The search ends when what is left to gain is this share of each loose cell's variance. */
    private static final double TOLERANCE = 3e-4;

    private final Dynamics dynamics;
    private final double[][] precisions;
    private final Machine machine;
    private final Workers workers;
    private final Chain[] chains;
    private final double[][] pivots;
    private final int[] blank;
    private final Chain[] blankChains;
    private final double[][] blankPivots;
    private final int loose;

    Smoother(Dynamics dynamics, Doubts doubts, double[][] precisions, boolean[][] known, Machine machine) {
        this.dynamics = dynamics;
        this.precisions = precisions;
        this.machine = machine;
        workers = machine.workers();
        int steps = known[0].length;
        chains =
                IntStream.range(0, known.length).mapToObj(doubts::chainOfSeries).toArray(Chain[]::new);
        pivots = Panels.map(chains.length, workers, series -> chains[series].pivots(precisions[series]));
        boolean[] any = new boolean[steps];
        int unknown = 1;
        for (boolean[] line : known) {
            for (int t = 0; t < steps; t++) {
                any[t] |= line[t];
                unknown += line[t] ? 0 : 1;
            }
        }
        loose = unknown;
        // The known step after each run of blank ones parts it from the next.
        blank = IntStream.range(0, steps)
                .filter(t -> !any[t] || (t > 0 && !any[t - 1]))
                .toArray();
        double[] held = Arrays.stream(blank)
                .mapToDouble(t -> any[t] ? Double.POSITIVE_INFINITY : 0)
                .toArray();
        blankChains = IntStream.range(0, dynamics.loadings().rank())
                .mapToObj(doubts::chainOfChannel)
                .toArray(Chain[]::new);
        blankPivots = Panels.map(blankChains.length, workers, c -> blankChains[c].pivots(held));
    }

    /** Improves a panel in place, by at most so many steps. With draws for the innovations, it tends to a draw. */
    void solve(double[][] panel, double[][] targets, double @Nullable [][] draws, int iterations) {
        double[][] residual = dynamics.gradient(panel, draws, workers);
        workers.run(panel.length, series -> {
            double[] line = residual[series];
            for (int t = 0; t < line.length; t++) {
                line[t] = precisions[series][t] * (targets[series][t] - panel[series][t]) - line[t];
            }
        });
        double[][] direction = precondition(residual);
        double size = Panels.dot(residual, direction, machine);
        for (int iteration = 0; iteration < iterations && size > TOLERANCE * loose; iteration++) {
            double[][] along = direction;
            double[][] image = dynamics.precisionTimes(along, workers);
            workers.run(panel.length, series -> Panels.addProducts(precisions[series], along[series], image[series]));
            double length = size / Panels.dot(along, image, machine);
            workers.run(panel.length, series -> {
                Panels.add(length, along[series], panel[series]);
                Panels.add(-length, image[series], residual[series]);
            });
            double[][] next = precondition(residual);
            double nextSize = Panels.dot(residual, next, machine);
            double turn = nextSize / size;
            workers.run(panel.length, series -> Panels.add(turn, along[series], next[series]));
            direction = next;
            size = nextSize;
        }
    }

    private double[][] precondition(double[][] residual) {
        double[][] out =
                Panels.map(chains.length, workers, series -> chains[series].solve(pivots[series], residual[series]));
        double[][] synthesis = dynamics.loadings().synthesis();
        double[][] sides = Panels.map(out.length, workers, series -> {
            double[] line = new double[blank.length];
            Arrays.setAll(line, i -> residual[series][blank[i]]);
            return line;
        });
        double[][] ofChannels = Panels.times(synthesis, sides, workers);
        workers.run(ofChannels.length, c -> ofChannels[c] = blankChains[c].solve(blankPivots[c], ofChannels[c]));
        workers.run(out.length, series -> {
            for (int c = 0; c < ofChannels.length; c++) {
                for (int i = 0; i < blank.length; i++) {
                    out[series][blank[i]] += synthesis[c][series] * ofChannels[c][i];
                }
            }
        });
        return out;
    }
}
