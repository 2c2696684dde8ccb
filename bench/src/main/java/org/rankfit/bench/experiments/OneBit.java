package org.rankfit.bench.experiments;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.rankfit.Fit;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.Start;
import org.rankfit.bench.experiments.OneBitProblem.Design;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.LineChart;
import picocli.CommandLine.Command;

/** Figures 5 and 6 of Zhu, Li, Tang and Wakin: the factored and the convex estimator on 1-bit data. */
@Command(name = "one-bit", description = "Error of 1-bit completion (GO Figures 5 and 6)")
final class OneBit extends Experiment {

    private static final List<String> ESTIMATORS = List.of(
            "factored, GO 26",
            "factored, default ridge",
            "convex",
            "convex, cut to the rank",
            "convex, default ridge",
            "all chosen");

    /** Moves the error in its third digit at most. */
    private static final double TOLERANCE = 1e-3;

    private static final String SHARE = "share of cells seen";

    /** One chart, which varies one thing. */
    private record Panel(String title, String variable, List<Double> values, DoubleFunction<Design> design) {}

    private static final List<Panel> PANELS = List.of(
            new Panel(
                    "5a: probit, rank 7", "n", List.of(100., 200., 300.), n -> new Design(true, (int) n, 7, 0.5, 0.3)),
            new Panel("5b: probit, rank 7", SHARE, List.of(0.25, 0.5, 1.), p -> new Design(true, 200, 7, p, 0.3)),
            new Panel("5c: probit", "rank", List.of(1., 4., 10.), r -> new Design(true, 200, (int) r, 0.25, 0.3)),
            new Panel(
                    "5d: probit, rank 4", "sigma", List.of(0.03, 0.1, 0.3, 1.), s -> new Design(true, 200, 4, 0.25, s)),
            new Panel(
                    "6a: logistic, rank 2", "n", List.of(100., 200., 300.), n -> new Design(false, (int) n, 2, 0.5, 1)),
            new Panel("6b: logistic, rank 2", SHARE, List.of(0.25, 0.5, 1.), p -> new Design(false, 200, 2, p, 1)));

    private static final Panel QUICK =
            new Panel("probit, rank 1", "n", List.of(12., 20.), n -> new Design(true, (int) n, 1, 1, 0.3));

    /** Several panels cross at one design, which is fitted once. */
    private final Map<Design, double[]> meanErrors = new HashMap<>();

    @Override
    void run(Results results) throws IOException {
        Rows rows = new Rows(Stream.concat(Stream.of("figure", "variable", "value"), ESTIMATORS.stream())
                .toList());
        List<LineChart> charts = new ArrayList<>();
        for (Panel panel : quick ? List.of(QUICK) : PANELS) {
            for (double value : panel.values) {
                List<Object> row = new ArrayList<>(List.of(panel.title, panel.variable, value));
                Arrays.stream(meanErrors.computeIfAbsent(panel.design.apply(value), this::meanErrors))
                        .forEach(row::add);
                rows.add(row);
                progress(panel.title + ", " + panel.variable + " = " + value);
            }
            LineChart chart = new LineChart(panel.title, Axis.log(panel.variable), Axis.log("Squared relative error"));
            ESTIMATORS.forEach(
                    name -> chart.add(rows.where("figure", panel.title).series(name, "value", name)));
            charts.add(chart);
        }
        results.figure("error", "The mean of the trials. An estimate of zero has error 1.", charts);
        results.summary("error", rows);
    }

    private double[] meanErrors(Design design) {
        List<double[]> trials =
                Arrays.stream(seeds(3)).mapToObj(trial -> errors(design, trial)).toList();
        double[] means = new double[ESTIMATORS.size()];
        Arrays.setAll(
                means,
                i -> trials.stream().mapToDouble(errors -> errors[i]).average().orElseThrow());
        return means;
    }

    /** Returns the errors in the order of {@link #ESTIMATORS}. */
    private static double[] errors(Design design, long trial) {
        OneBitProblem truth = new OneBitProblem(design, trial);
        int size = design.size();
        int rank = design.rank();
        // The paper gives no η. This is the precision of a Gaussian prior that spreads the true norm over the unknowns.
        Fit papers = plain(rank, design.loss(), trial)
                .solver(Solver.lbfgs())
                .start(Start.random())
                .ridge(0)
                .matrixRidge(Task.freedom(size, rank) / truth.squaredNorm())
                .tolerance(TOLERANCE)
                .build()
                .fit(truth.problem());
        Fit ours = plain(rank, design.loss(), trial).build().fit(truth.problem());
        // Davenport and others limit the nuclear norm to α·√(rank·n²), where α = 1 is the largest entry.
        Fit limited = convex(truth, design, Solver.nuclear().withRadius(size * Math.sqrt(rank)));
        Fit penalised = convex(truth, design, Solver.nuclear());
        // The sweep learns the rank and the shrinkage.
        Fit chosen = Recovery.builder()
                .loss(design.loss())
                .seed(~trial)
                .threads(1)
                .build()
                .fit(truth.problem());
        return new double[] {
            truth.error(papers, rank),
            truth.error(ours, rank),
            truth.error(limited, size),
            truth.error(limited, rank),
            truth.error(penalised, size),
            truth.error(chosen, size)
        };
    }

    private static Fit convex(OneBitProblem truth, Design design, Solver solver) {
        return Recovery.builder()
                .plain(true)
                .loss(design.loss())
                .solver(solver)
                .tolerance(TOLERANCE)
                .threads(1)
                .build()
                .fit(truth.problem());
    }
}
