package org.rankfit.bench.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Prints the time, error and memory of the fit with no options beside those of LIBMF, as a Markdown table. */
@Command(
        name = "race",
        description = "The fit with no options beside one run of LIBMF, warm and in a fresh process.",
        footer = {
            "",
            "SOFT    6,000 x 4,000 like ratings, a million cells, no sharp rank",
            "LARGE   20,000 x 20,000 of rank 10, 4 million cells, noise 0.1",
            "SPARSE  5,120 x 5,120 of rank 5, three cells an unknown, no noise",
            "",
            "LIBMF runs 20 epochs at step 0.1: on SOFT with 32 components and L2 0.05, on",
            "LARGE with 10 and no penalty. No time includes reading or saving. Peak memory",
            "is the resident size of a whole process."
        })
public final class RaceCommand implements Callable<Integer> {

    private enum Event {
        SOFT,
        LARGE,
        SPARSE
    }

    @Option(
            names = "--libmf",
            paramLabel = "FOLDER",
            description =
                    "Holds mf-train and mf-predict, built with LIBMF's AVX option. Without it rankfit runs alone.")
    private @Nullable Path libmf;

    @Option(names = "--problems", split = ",", description = "Which to run (default: ${DEFAULT-VALUE}).")
    private List<Event> events = List.of(Event.values());

    @Option(names = "--repeats", description = "Runs of each fit, whose median counts (default: ${DEFAULT-VALUE}).")
    private int repeats = 3;

    @Option(names = "--seed", description = "The problems' seed (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    private final Path launcher = Path.of(System.getProperty("rankfit.root", "."), "rankfit");
    private boolean sameBits = true;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (repeats < 1) {
            System.err.println("--repeats must be at least 1, but is " + repeats + ".");
            return ExitCode.USAGE;
        }
        for (String program : Libmf.PROGRAMS) {
            if (libmf != null && !Files.isExecutable(libmf.resolve(program))) {
                System.err.println(libmf + " holds no program " + program + ".");
                return ExitCode.USAGE;
            }
        }
        Scoreboard.printHeading();
        Path folder = Files.createTempDirectory("rankfit-race");
        try {
            for (Event event : events) {
                race(event, folder);
            }
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
        if (events.contains(Event.SOFT) || !sameBits) {
            System.out.printf("%nThe warm fits of a problem gave %s.%n", sameBits ? "the same bits" : "DIFFERENT BITS");
        }
        return sameBits ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void race(Event event, Path folder) throws IOException, InterruptedException {
        switch (event) {
            case SOFT ->
                withNoOptions("Soft", Course.soft(6000, 4000, 1_000_000, seed), new Libmf.Tuning(32, 0.05), folder, 2);
            case LARGE ->
                withNoOptions(
                        "Large", Course.exactRank(20_000, 10, 4_000_000, 0.1, seed), new Libmf.Tuning(10, 0), folder);
            case SPARSE -> {
                Course course = Course.exactRank(5120, 5, 153_525, 0, seed);
                Scoreboard board = new Scoreboard();
                board.enter(
                        "`--plain --rank 5 --loss squared`, cold",
                        new ColdFits(launcher, course, folder, "--plain", "--rank=5", "--loss=squared"));
                board.race("Sparse", repeats);
            }
        }
    }

    private void withNoOptions(String name, Course course, Libmf.Tuning tuning, Path folder, int... moreThreads)
            throws IOException, InterruptedException {
        Scoreboard board = new Scoreboard();
        if (libmf != null) {
            board.enter(Scoreboard.PEER, new Libmf(libmf, tuning, course, folder));
        }
        board.enter("No options, cold", new ColdFits(launcher, course, folder));
        WarmFits warm = new WarmFits(course);
        board.enter("No options, warm", () -> warm.lap(1));
        for (int threads : moreThreads) {
            board.enter("The same on " + threads + " threads", () -> warm.lap(threads));
        }
        board.race(name, repeats);
        sameBits &= warm.sameBits();
    }
}
