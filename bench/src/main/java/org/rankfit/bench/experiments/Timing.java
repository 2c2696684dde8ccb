package org.rankfit.bench.experiments;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.rankfit.Recovery;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Series;
import org.rankfit.cli.page.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Figure 4 of Zhu, Li, Tang and Wakin: the time to complete an n × n matrix of rank 5. */
@Command(name = "timing", description = "Time to complete a matrix, against its size (GO Figure 4)")
final class Timing extends Experiment {

    private static final int RANK = 5;
    private static final int PAPERS_LARGEST = 5120;

    /** With the paper's sampling, the paper gives up on the nuclear norm beyond this size. */
    private static final int LARGEST_NUCLEAR = 640;

    private static final int PAPERS_OVERSAMPLING = 3;

    /** The limit falls with the square of the size, but not below this share. */
    private static final double SHORTEST_LIMIT = 0.01;

    /** A factored fit that arrives takes some tens of steps. One that has taken this many has run away. */
    private static final int FACTORED_STEPS = 500;

    private static final List<String> COLUMNS =
            List.of("oversampling", "n", "seed", "solver", "arrived", "seconds", "with summary", "iterations", "error");

    @Option(names = "--solvers", split = ",", paramLabel = "NAME", description = "Default: ${DEFAULT-VALUE}.")
    private List<Method> methods = List.of(
            Method.DEFAULT,
            Method.RANDOM_START,
            Method.LBFGS,
            Method.SVP,
            Method.SVP_FIXED,
            Method.SVT,
            Method.NUCLEAR);

    @Option(names = "--sizes", split = ",", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private List<Integer> sizes = List.of(40, 80, 320, 1280, PAPERS_LARGEST);

    @Option(
            names = "--oversampling",
            split = ",",
            paramLabel = "N",
            description = "Cells for each degree of freedom; the paper has 3 (default: ${DEFAULT-VALUE}).")
    private List<Integer> oversamplings = List.of(PAPERS_OVERSAMPLING, 8);

    @Option(
            names = "--limit",
            paramLabel = "SECONDS",
            description = "When to give up at n = 5,120; smaller sizes get less (default: ${DEFAULT-VALUE}).")
    private double limit = 300;

    @Override
    void run(Results results) throws IOException {
        if (!(limit > 0) || Collections.min(sizes) < RANK || Collections.min(oversamplings) < 1) {
            throw refusal("--limit and --oversampling must be positive, and --sizes at least " + RANK);
        }
        if (quick) {
            sizes = List.of(32);
            oversamplings = List.of(PAPERS_OVERSAMPLING);
        } else {
            // Lets the JVM compile every solver before any is timed.
            race(new Rows(COLUMNS), 8, 400, seed);
        }
        Rows rows = new Rows(COLUMNS);
        List<LineChart> charts = new ArrayList<>();
        for (int oversampling : oversamplings) {
            for (int size : sizes) {
                for (long trial : seeds(1)) {
                    race(rows, oversampling, size, trial);
                }
            }
            charts.add(chart(rows.where("oversampling", oversampling), oversampling));
        }
        results.figure(
                "seconds",
                "Mean CPU time, with the start. For a run that had not arrived, it is when the run was ended.",
                charts);
        results.summary("runs", rows);
    }

    private void race(Rows rows, int oversampling, int size, long trial) {
        int cells = oversampling * Task.freedom(size, RANK);
        if (cells > (long) size * size) {
            return;
        }
        Race race = new Race(
                Task.COMPLETION.draw(size, RANK, cells, trial),
                limit * Math.max(Math.pow((double) size / PAPERS_LARGEST, 2), SHORTEST_LIMIT));
        for (Method method : methods) {
            if (method != Method.NUCLEAR || oversampling > PAPERS_OVERSAMPLING || size <= LARGEST_NUCLEAR) {
                Recovery.Builder settings = method.settings(RANK, cells, trial);
                Race.Run run = method == Method.SVP_FIXED
                        ? race.timeFixedStep(settings)
                        : race.time(settings, method.startsAtRandom() ? FACTORED_STEPS : Integer.MAX_VALUE);
                rows.add(
                        oversampling,
                        size,
                        trial,
                        method.label(),
                        run.arrived(),
                        run.seconds(),
                        run.secondsWithSummary(),
                        run.iterations(),
                        run.error());
                progress("n = " + size + ", oversampling " + oversampling + ", " + method.label() + ": error "
                        + Text.number(run.error()) + " after " + Text.number(run.seconds()) + " s");
            }
        }
    }

    private LineChart chart(Rows rows, int oversampling) {
        LineChart chart = new LineChart(
                "Time to an error of 1e-4, from " + oversampling + " cells per degree of freedom",
                Axis.log("n"),
                Axis.log("CPU seconds"));
        double[] x = sizes.stream().mapToDouble(size -> size).toArray();
        for (int colour = 0; colour < methods.size(); colour++) {
            String solver = methods.get(colour).label();
            for (boolean arrived : new boolean[] {true, false}) {
                Rows runs = rows.where("solver", solver).where("arrived", arrived);
                double[] y = sizes.stream()
                        .mapToDouble(size -> runs.where("n", size).mean("seconds"))
                        .toArray();
                if (runs.column("n").length > 0) {
                    Series series = Series.of(arrived ? solver : solver + ": had not arrived", x, y);
                    chart.add((arrived ? series : series.scattered()).color(colour));
                }
            }
        }
        return chart;
    }
}
