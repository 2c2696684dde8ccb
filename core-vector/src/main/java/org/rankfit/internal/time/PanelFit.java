package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.likelihood.Likelihood;

/**
 * Learns a panel's prior and its gaps in turn, by stochastic expectation maximisation. The prior is learned from a draw
 * of the gaps, since their likeliest course is too smooth. It first runs without some cells, so that those can test it.
 */
public final class PanelFit {
    /** Components cost time in proportion, and each needs so many steps to show its loadings. */
    private static final int MOST_COMPONENTS = 16;

    private static final int STEPS_PER_COMPONENT = 36;

    /** With so many steps for each of a few series, all of them become components, and no remainder is left. */
    private static final int STEPS_PER_SERIES = 10;

    /** The rounds without the held-out cells, and then with them. */
    private static final int FIRST_ROUNDS = 3;

    private static final int LAST_ROUNDS = 1;

    /** The smoother's steps in a round, and for estimates that are used. Each search goes on from the last. */
    private static final int FEW_ITERATIONS = 10;

    private static final int MANY_ITERATIONS = 30;

    /** A smaller panel does not repay the slow start of vector code. */
    private static final int VECTOR_CELLS = 100_000;

    private final Readings readings;
    private final Likelihood likelihood;
    private final Machine machine;
    private final Workers workers;
    private final long seed;

    /** Steps after the last value hold only the prior's own draws, from which it must not learn. */
    private final int end;

    private final Memory memory;
    private final double[][] path;
    private final double[][] draw;
    private Inference inference;
    private Smoothed smoothed;

    /** Fits all but some held-out cells. */
    public PanelFit(
            Readings readings, boolean[][] held, int[] periods, Likelihood likelihood, Machine machine, long seed) {
        this.readings = readings;
        this.likelihood = likelihood;
        this.machine = (long) readings.series() * readings.steps() < VECTOR_CELLS ? machine.scalar() : machine;
        this.seed = seed;
        workers = machine.workers();
        end = Math.min(
                readings.steps(),
                Math.max(readings.end(), 2 * Arrays.stream(periods).max().orElse(1)));
        memory = new Memory(periods);
        Readings rest = readings.without(held);
        double[][] entries = Panels.map(
                rest.series(), workers, series -> new Outline(rest.values()[series], periods).withoutSuspects());
        path = Panels.map(entries.length, workers, series -> FirstPath.of(entries[series], periods));
        draw = Panels.copy(path);
        inference = learn(directions());
        Sites sites = new Sites(rest);
        for (int series = 0; series < entries.length; series++) {
            double[] line = entries[series];
            inference.hold(sites, series, line, t -> !Double.isNaN(line[t]));
        }
        smoothed = inference.smooth(sites, path, FEW_ITERATIONS);
        run(sites, FIRST_ROUNDS);
    }

    /** Takes in the held-out cells too. */
    public void complete() {
        run(new Sites(readings), LAST_ROUNDS);
    }

    public Dynamics dynamics() {
        return inference.dynamics;
    }

    public Smoothed smoothed() {
        return smoothed;
    }

    private void run(Sites sites, int rounds) {
        for (int round = 1; round <= rounds; round++) {
            sites.learn(likelihood, 0, smoothed.estimates(), smoothed.variances(), round > 1);
            sites.update(likelihood, smoothed.estimates(), smoothed.variances(), workers);
            redraw(sites);
            inference = learn(inference.dynamics.loadings().synthesis());
            smoothed = inference.smooth(sites, path, round == rounds ? MANY_ITERATIONS : FEW_ITERATIONS);
        }
    }

    private Inference learn(double[][] directions) {
        return new Inference(
                Dynamics.learn(Panels.withSteps(draw, end), memory, directions, machine), readings.steps(), machine);
    }

    /** The likeliest panel under disturbed innovations and measurements is a draw (Papandreou and Yuille, 2010). */
    private void redraw(Sites sites) {
        int channels = inference.dynamics.loadings().channels();
        double[][] targets = Panels.map(path.length, workers, series -> {
            double[] line = noise(channels + series);
            double[] precisions = sites.precisions[series];
            for (int t = 0; t < line.length; t++) {
                line[t] = precisions[t] > 0 ? sites.targets[series][t] + line[t] / Math.sqrt(precisions[t]) : 0;
            }
            return line;
        });
        inference.smoother(sites).solve(draw, targets, Panels.map(channels, workers, this::noise), FEW_ITERATIONS);
    }

    /** Only second moments are learned, so even noise of variance 1 serves. Each round has the same. */
    private double[] noise(int line) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + line);
        double[] noise = new double[readings.steps()];
        Arrays.setAll(noise, t -> Math.sqrt(3) * (2 * random.nextDouble() - 1));
        return noise;
    }

    private double[][] directions() {
        boolean isNarrow = readings.series() <= Math.min(MOST_COMPONENTS, readings.steps() / STEPS_PER_SERIES);
        int rank = isNarrow
                ? readings.series()
                : Math.max(Math.min(MOST_COMPONENTS, readings.steps() / STEPS_PER_COMPONENT), 1);
        double[][] directions = new double[rank][readings.series()];
        SplittableRandom random = new SplittableRandom(seed);
        for (double[] direction : directions) {
            Arrays.setAll(direction, series -> 2 * random.nextDouble() - 1);
        }
        return directions;
    }
}
