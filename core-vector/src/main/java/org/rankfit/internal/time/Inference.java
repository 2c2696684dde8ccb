package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.likelihood.Likelihood;

/** Estimates a panel's cells under a given prior, and carries a fitted panel on. */
public final class Inference {
    /** Distances to the nearest known step are told apart up to this. */
    private static final int HORIZON = 512;

    /** Later steps get so many verdicts of the likelihood, with so many steps of the smoother after each. */
    private static final int VERDICTS = 4;

    private static final int ITERATIONS = 25;

    final Dynamics dynamics;
    final Doubts doubts;
    private final Machine machine;
    private final Workers workers;

    /** Takes the number of steps that the prior was learned from. */
    Inference(Dynamics dynamics, int steps, Machine machine) {
        this.dynamics = dynamics;
        this.machine = machine;
        workers = machine.workers();
        doubts = new Doubts(dynamics, steps, Math.min(steps, HORIZON), machine);
    }

    /** Returns the forecast of the steps that follow a path. */
    public static Smoothed forecast(Dynamics dynamics, double[][] path, int steps, Machine machine) {
        Workers workers = machine.workers();
        int known = path[0].length;
        double[][] ahead = from(known, dynamics.extend(path, known + steps, workers));
        Doubts doubts = new Doubts(dynamics, known, steps, machine);
        return new Smoothed(
                ahead,
                ahead,
                Panels.map(
                        path.length,
                        workers,
                        series -> IntStream.rangeClosed(1, steps)
                                .mapToDouble(step -> doubts.ofForecast(series, step))
                                .toArray()));
    }

    /** Returns the estimates of the steps that follow a path, given their own readings too. */
    public static Smoothed carryOn(
            Dynamics dynamics, double[][] earlier, Readings later, Likelihood likelihood, Machine machine) {
        Workers workers = machine.workers();
        int known = earlier[0].length;
        int steps = known + later.steps();
        double[][] values = new double[earlier.length][steps];
        for (int series = 0; series < values.length; series++) {
            Arrays.fill(values[series], Double.NaN);
            System.arraycopy(later.values()[series], 0, values[series], known, later.steps());
        }
        Readings readings = new Readings(values, null, later.grains());
        Inference inference = new Inference(dynamics, known, machine);
        double[][] path = dynamics.extend(earlier, steps, workers);
        Sites sites = new Sites(readings);
        for (int series = 0; series < values.length; series++) {
            int own = series;
            inference.hold(sites, series, earlier[series], t -> true);
            inference.hold(sites, series, values[series], t -> readings.has(own, t));
        }
        Smoothed all = inference.smooth(sites, path, ITERATIONS);
        for (int verdict = 0; verdict < VERDICTS; verdict++) {
            sites.learn(likelihood, known, all.estimates(), all.variances(), false);
            sites.update(likelihood, all.estimates(), all.variances(), workers);
            all = inference.smooth(sites, path, ITERATIONS);
        }
        return new Smoothed(from(known, path), from(known, all.estimates()), from(known, all.variances()));
    }

    void hold(Sites sites, int series, double[] values, IntPredicate steps) {
        sites.hold(series, values, 1 / doubts.chainOfSeries(series).lone(), steps);
    }

    Smoother smoother(Sites sites) {
        return new Smoother(dynamics, doubts, sites.precisions, sites.known, machine);
    }

    /** Improves a path in place. Left out, a cell would give way to the prior's pull on it, by its variance. */
    Smoothed smooth(Sites sites, double[][] path, int iterations) {
        smoother(sites).solve(path, sites.targets, null, iterations);
        double[][] variances = doubts.of(sites.known, workers);
        double[][] estimates = dynamics.gradient(path, null, workers);
        workers.run(path.length, series -> {
            double[] line = estimates[series];
            for (int t = 0; t < line.length; t++) {
                // The pull is the stand-in's own at the minimum, and so none in a gap.
                double hold = sites.precisions[series][t] * variances[series][t];
                double pull =
                        hold > 1 ? line[t] : sites.precisions[series][t] * (sites.targets[series][t] - path[series][t]);
                line[t] = path[series][t] - variances[series][t] * pull;
            }
            sites.allowJumps(series, line, variances[series]);
        });
        return new Smoothed(path, estimates, variances);
    }

    private static double[][] from(int first, double[][] panel) {
        return Arrays.stream(panel)
                .map(line -> Arrays.copyOfRange(line, first, line.length))
                .toArray(double[][]::new);
    }
}
