package org.rankfit.bench;

import org.rankfit.bench.accuracy.AccuracyCommand;
import org.rankfit.bench.accuracy.AutoCommand;
import org.rankfit.bench.accuracy.CornersCommand;
import org.rankfit.bench.accuracy.SplitsCommand;
import org.rankfit.bench.backends.BackendsCommand;
import org.rankfit.bench.experiments.Experiments;
import org.rankfit.bench.race.MemoryCommand;
import org.rankfit.bench.race.RaceCommand;
import org.rankfit.bench.race.ScaleCommand;
import org.rankfit.bench.solvers.SolversCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code bench/run}. */
@Command(
        name = "bench/run",
        description = "Benchmarks and experiments.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            AccuracyCommand.class,
            AutoCommand.class,
            CornersCommand.class,
            SplitsCommand.class,
            BackendsCommand.class,
            Experiments.class,
            MemoryCommand.class,
            RaceCommand.class,
            ScaleCommand.class,
            SolversCommand.class
        })
public final class Bench {

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }
}
