package org.rankfit.bench.experiments;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.rankfit.Fit;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.simulate.Simulation;
import org.rankfit.spi.Progress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Figures 1 and 3 of Zhu, Li, Tang and Wakin: how many measurements each solver needs at each rank. The paper fills a grid
 * with rates of success. This finds the grid's edge for each trial by bisection, which takes far fewer fits.
 */
abstract class PhaseTransition extends Experiment {

    /** The bisection ends when its bracket is this narrow. */
    private static final double BRACKET = 1.06;

    private static final int QUICK_SIZE = 10;

    @Option(names = "--size", paramLabel = "N", description = "Rows, and columns (default: ${DEFAULT-VALUE}).")
    private int size;

    @Option(names = "--ranks", split = ",", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private List<Integer> ranks;

    @Option(
            names = "--patience",
            paramLabel = "N",
            description = "Give up on a fit whose residual has not halved in N steps (default: ${DEFAULT-VALUE}).")
    private int patience = 150;

    private final Task task;

    private final int mostOversampling;
    private final List<Method> methods;

    @Command(name = "sensing-transition", description = "Measurements needed for sensing (GO Figure 1)")
    static final class Sensing extends PhaseTransition {
        Sensing() {
            super(
                    Task.SENSING,
                    30,
                    List.of(1, 3, 6, 11),
                    4,
                    List.of(Method.GRADIENT, Method.BALANCED, Method.LBFGS, Method.SVP, Method.NUCLEAR));
        }
    }

    @Command(name = "completion-transition", description = "Cells needed for completion (GO Figure 3)")
    static final class Completion extends PhaseTransition {
        Completion() {
            super(
                    Task.COMPLETION,
                    50,
                    List.of(1, 3, 8, 15),
                    24,
                    List.of(Method.GRADIENT, Method.LBFGS, Method.SVP, Method.NUCLEAR, Method.SVT));
        }
    }

    PhaseTransition(Task task, int size, List<Integer> ranks, int mostOversampling, List<Method> methods) {
        this.task = task;
        this.size = size;
        this.ranks = ranks;
        this.mostOversampling = mostOversampling;
        this.methods = methods;
    }

    @Override
    void run(Results results) throws IOException {
        if (patience < 1 || Collections.min(ranks) < 1 || Collections.max(ranks) > size) {
            throw refusal("--patience must be positive, and --ranks from 1 to the size, " + size);
        }
        if (quick) {
            size = QUICK_SIZE;
            ranks = List.of(2);
            patience = 20;
        }
        Rows trials = new Rows("rank", "seed", "solver", "measurements");
        for (int rank : ranks) {
            for (long trial : seeds(2)) {
                for (Method method : methods) {
                    double fewest = fewestMeasurements(method, rank, trial);
                    trials.add(rank, trial, method.label(), fewest);
                    progress("rank " + rank + ", seed " + trial + ", " + method.label() + ": " + fewest);
                }
            }
        }
        report(results, trials);
    }

    private void report(Results results, Rows trials) throws IOException {
        Rows means = new Rows(Stream.concat(
                        Stream.of("rank", "degrees of freedom"),
                        methods.stream().map(Method::label))
                .toList());
        for (int rank : ranks) {
            List<Object> row = new ArrayList<>(List.of(rank, Task.freedom(size, rank)));
            methods.forEach(method -> row.add(
                    trials.where("rank", rank).where("solver", method.label()).mean("measurements")));
            means.add(row);
        }
        LineChart chart = new LineChart(
                "Measurements needed for " + task.name().toLowerCase(Locale.ROOT) + ", " + size + " x " + size,
                Axis.linear("Rank"),
                Axis.linear("Measurements"));
        methods.forEach(method -> chart.add(means.series(method.label(), "rank", method.label())));
        chart.add(
                means.series("degrees of freedom", "rank", "degrees of freedom").dashed());
        results.figure(
                "edge", "The fewest measurements that gave an error of 1e-4; the mean of the trials.", List.of(chart));
        results.summary("edge", means);
        results.data("trials", trials);
    }

    /** Returns NaN if the most that is tried is not enough. */
    private double fewestMeasurements(Method method, int rank, long trial) {
        int tooFew = Task.freedom(size, rank) - 1;
        int most = Math.min(mostOversampling * (tooFew + 1), size * size);
        int enough = most;
        while (enough > Math.max(BRACKET * tooFew, tooFew + 2)) {
            int middle = (int) Math.round(Math.sqrt((double) tooFew * enough));
            if (recovers(method, rank, middle, trial)) {
                enough = middle;
            } else {
                tooFew = middle;
            }
        }
        return enough < most || recovers(method, rank, most, trial) ? enough : Double.NaN;
    }

    private boolean recovers(Method method, int rank, int measurements, long trial) {
        Simulation truth = task.draw(size, rank, measurements, trial);
        Fit fit = method.settings(rank, measurements, trial)
                .progress(new Impatience(patience))
                .build()
                .fit(truth.problem());
        return Task.error(truth, fit) <= Task.RECOVERED;
    }

    /** Ends a fit whose objective, a sum of squares, has not fallen to a quarter in so many steps. */
    private static final class Impatience implements Progress {
        private final int patience;
        private double goal = Double.POSITIVE_INFINITY;
        private int lastMet;

        Impatience(int patience) {
            this.patience = patience;
        }

        @Override
        public boolean keepGoing(String stage, int iteration, double objective) {
            if (objective < goal) {
                goal = objective / 4;
                lastMet = iteration;
            }
            return iteration - lastMet < patience;
        }
    }
}
