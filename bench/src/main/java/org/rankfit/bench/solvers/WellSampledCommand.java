package org.rankfit.bench.solvers;

import java.util.List;
import org.rankfit.Solver;
import org.rankfit.cli.page.Table;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import picocli.CommandLine.Command;

/** Every solver, with its own default steps, on a problem that all should find easy. */
@Command(name = "well-sampled", description = "Each solver on exact completion: 300 x 300, rank 5, m = 8p.")
final class WellSampledCommand extends Check {

    private static final int SIZE = 300;
    private static final int RANK = 5;
    private static final double OVERSAMPLING = 8;
    private static final double GOAL = 1e-4;

    private record Outcome(double error, Timed timed) {}

    @Override
    Table run() {
        Table table = new Table("Solver", "Median steps", "Median seconds", "Worst error", "Target");
        for (String name : Solver.names()) {
            List<Outcome> outcomes =
                    seeds(5).mapToObj(seed -> trial(name, seed)).toList();
            double worst = outcomes.stream().mapToDouble(Outcome::error).max().orElseThrow();
            table.row(
                    name,
                    (int) median(outcomes, outcome -> outcome.timed.fit().iterations()),
                    median(outcomes, outcome -> outcome.timed.seconds()),
                    worst,
                    verdict("1e-4", worst <= GOAL));
        }
        return table;
    }

    private static Outcome trial(String name, long seed) {
        Simulation truth = Simulation.completion(SIZE, SIZE, RANK, OVERSAMPLING, Noise.NONE, 0, seed);
        Solver solver = Solver.named(name);
        boolean startsAtZero = List.of("svp", "svt", "nuclear").contains(name);
        Timed timed = Timed.of(
                startsAtZero ? plain(RANK, seed).solver(solver) : leastSquares(RANK, solver, seed), truth.problem());
        return new Outcome(
                truth.relativeError(timed.fit().leftFactor(), timed.fit().rightFactor()), timed);
    }
}
