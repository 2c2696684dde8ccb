package org.rankfit.bench.experiments;

import java.io.IOException;
import java.util.List;
import org.rankfit.Fit;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.simulate.Simulation;
import picocli.CommandLine.Command;

/** Figure 2 of Zhu, Li, Tang and Wakin: L-BFGS from a random start, at the true rank and above. */
@Command(name = "overparameterisation", description = "Convergence at ranks above the true one (GO Figure 2)")
final class Overparameterisation extends Experiment {

    private static final int TRUE_RANK = 4;
    private static final int HIGHEST_RANK = 7;

    @Override
    void run(Results results) throws IOException {
        int size = quick ? 16 : 50;
        int measurements = 4 * HIGHEST_RANK * size;
        int[] checkpoints = quick ? new int[] {1, 10, 40} : new int[] {1, 5, 10, 20, 30, 40, 60, 100, 160};
        Rows rows = new Rows("seed", "rank", "iteration", "objective", "error");
        for (long trial : seeds(1)) {
            Simulation truth = Task.SENSING.draw(size, TRUE_RANK, measurements, trial);
            for (int rank = TRUE_RANK; rank <= HIGHEST_RANK; rank++) {
                // A fit shows its factors only at its end, but the same seed takes the same path.
                for (int iterations : checkpoints) {
                    Fit fit = Method.LBFGS
                            .settings(rank, measurements, trial)
                            .tolerance(0)
                            .maxIterations(iterations)
                            .build()
                            .fit(truth.problem());
                    // The paper's sensing matrices have variance 1/m, and these have variance 1.
                    rows.add(trial, rank, fit.iterations(), fit.objective() / measurements, Task.error(truth, fit));
                    if (fit.converged()) {
                        break;
                    }
                }
            }
        }
        results.figure(
                "convergence",
                "Sensing a " + size + " x " + size + " matrix of rank 4 with " + measurements
                        + " measurements; first trial.",
                List.of(chart(rows, "objective", "Objective"), chart(rows, "error", "Relative error")));
        results.summary("convergence", rows);
    }

    private LineChart chart(Rows rows, String column, String title) {
        LineChart chart =
                new LineChart(title + " at and above the true rank, 4", Axis.linear("Iteration"), Axis.log(title));
        for (int rank = TRUE_RANK; rank <= HIGHEST_RANK; rank++) {
            chart.add(rows.where("seed", seed).where("rank", rank).series("rank " + rank, "iteration", column));
        }
        return chart;
    }
}
