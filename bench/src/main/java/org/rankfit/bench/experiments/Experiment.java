package org.rankfit.bench.experiments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Loss;
import org.rankfit.Recovery;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every experiment shares: its options, and where its results go. */
abstract class Experiment implements Callable<Integer> {

    @Option(names = "--quick", description = "A tiny grid that takes seconds, and only shows that the experiment runs.")
    boolean quick;

    @Option(names = "--seed", paramLabel = "N", description = "The first trial's seed (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(names = "--trials", paramLabel = "N", description = "Problems drawn for each point of the grid.")
    private @Nullable Integer trials;

    @Option(names = "--out", paramLabel = "FOLDER", description = "Where the files go (default: ${DEFAULT-VALUE}).")
    private Path out = Path.of("target", "experiments");

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    /** Runs the grid, and adds what it finds to the results. */
    abstract void run(Results results) throws IOException;

    @Override
    public final Integer call() throws IOException {
        if (trials != null && trials < 1) {
            throw refusal("--trials must be at least 1, but is " + trials);
        }
        try {
            Files.createDirectories(out);
        } catch (IOException e) {
            throw refusal("--out must be a folder that can be written to, but " + out + " is not");
        }
        Results results = new Results(
                out,
                spec.name(),
                spec.usageMessage().description()[0],
                spec.commandLine().getOut());
        if (quick) {
            results.page().note("A quick run: the grid is too small to conclude anything.");
        }
        run(results);
        results.finish();
        return 0;
    }

    /** Returns a seed for each trial: as many as were asked for, or else one in a quick run, or else the usual number. */
    long[] seeds(int usualTrials) {
        return LongStream.range(seed, seed + Objects.requireNonNullElse(trials, quick ? 1 : usualTrials))
                .toArray();
    }

    /** Tells whoever is waiting where the run has got to. */
    void progress(String line) {
        spec.commandLine().getErr().println(line);
    }

    ParameterException refusal(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    /** Returns the settings of a fit that searches for nothing, on one thread. */
    static Recovery.Builder plain(int rank, Loss loss, long trialSeed) {
        // Problems draw from the trial's seed too, and a random start must not repeat the truth's numbers.
        return Recovery.builder()
                .plain(true)
                .rank(rank)
                .loss(loss)
                .seed(~trialSeed)
                .threads(1);
    }
}
