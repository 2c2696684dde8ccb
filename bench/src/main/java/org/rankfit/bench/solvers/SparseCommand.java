package org.rankfit.bench.solvers;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.rankfit.Loss;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.cli.page.Table;
import picocli.CommandLine.Command;

/** Recovery from barely more cells than the matrix has degrees of freedom. */
@Command(name = "sparse", description = "Exact completion of 1000 x 1000 at rank 5, from the fewest cells.")
final class SparseCommand extends Check {

    private static final int SIZE = 1000;
    private static final double GOAL = 1e-4;
    private static final double WEAKEST_GOAL = 0.01;
    private static final double MOST_SECONDS = 20;

    private record Setting(int condition, double oversampling) {}

    private static final List<Setting> SETTINGS = List.of(new Setting(10, 1.6), new Setting(100_000, 2));

    private record Outcome(double error, double weakestError, double seconds) {
        boolean isRecovered() {
            return error <= GOAL && weakestError <= WEAKEST_GOAL;
        }
    }

    @Override
    Table run() {
        Map<String, LongFunction<Recovery.Builder>> fits = new LinkedHashMap<>();
        fits.put("gauss-newton", seed -> leastSquares(SparseMatrix.RANK, Solver.gaussNewton(), seed));
        fits.put("auto", seed -> leastSquares(SparseMatrix.RANK, Solver.auto(), seed));
        fits.put("auto, adaptive loss", seed -> plain(SparseMatrix.RANK, seed).loss(Loss.adaptive()));
        Table table = new Table(
                "Condition", "m/p", "Fit", "Recovered", "Median error", "Median error of σ₅", "Longest, s", "Target");
        for (Setting setting : SETTINGS) {
            fits.forEach((name, recovery) -> {
                List<Outcome> outcomes = seeds(9).mapToObj(seed -> trial(setting, recovery.apply(seed), seed))
                        .toList();
                long recovered = outcomes.stream().filter(Outcome::isRecovered).count();
                double longest =
                        outcomes.stream().mapToDouble(Outcome::seconds).max().orElseThrow();
                table.row(
                        setting.condition,
                        setting.oversampling,
                        name,
                        recovered + " of " + outcomes.size(),
                        median(outcomes, Outcome::error),
                        median(outcomes, Outcome::weakestError),
                        longest,
                        verdict("over half, in 20 s each", 2 * recovered > outcomes.size() && longest <= MOST_SECONDS));
            });
        }
        return table;
    }

    private static Outcome trial(Setting setting, Recovery.Builder recovery, long seed) {
        SparseMatrix truth = new SparseMatrix(SIZE, setting.condition, setting.oversampling, seed);
        Timed timed = Timed.of(recovery, truth.problem());
        return new Outcome(truth.error(timed.fit()), SparseMatrix.weakestError(timed.fit()), timed.seconds());
    }
}
