package org.rankfit.bench.solvers;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.Start;
import org.rankfit.cli.page.Table;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What the solvers' checks share: seeded trials on one thread, and a Markdown table of how they went. */
abstract class Check implements Callable<Integer> {

    @Option(names = "--seed", paramLabel = "N", description = "The first trial's seed (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    @Option(names = "--trials", paramLabel = "N", description = "Trials for each line of the table.")
    private @Nullable Integer trials;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    record Timed(Fit fit, double seconds) {
        static Timed of(Recovery.Builder recovery, Problem problem) {
            long started = System.nanoTime();
            Fit fit = recovery.build().fit(problem);
            return new Timed(fit, (System.nanoTime() - started) / 1e9);
        }
    }

    abstract Table run();

    @Override
    public final Integer call() {
        if (trials != null && trials < 1) {
            throw refusal("--trials must be at least 1, but is " + trials);
        }
        spec.commandLine().getOut().println(run().markdown());
        return ExitCode.OK;
    }

    LongStream seeds(int usualTrials) {
        return LongStream.range(seed, seed + Objects.requireNonNullElse(trials, usualTrials));
    }

    ParameterException refusal(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    static Recovery.Builder plain(int rank, long trialSeed) {
        // Problems draw from the trial's seed too, and a random start must not repeat the truth's numbers.
        return Recovery.builder().plain(true).rank(rank).seed(~trialSeed).threads(1);
    }

    static Recovery.Builder leastSquares(int rank, Solver solver, long trialSeed) {
        return plain(rank, trialSeed)
                .loss(Loss.squared())
                .ridge(0)
                .solver(solver)
                .start(Start.random());
    }

    /** Of an even number of trials, this takes the worse of the middle two. */
    static <T> double median(List<T> trials, ToDoubleFunction<T> figure) {
        return trials.stream().mapToDouble(figure).sorted().toArray()[trials.size() / 2];
    }

    static String verdict(String target, boolean met) {
        return target + (met ? ", met" : ", MISSED");
    }
}
