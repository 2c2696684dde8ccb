package org.rankfit.bench.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the time that rankfit, LIBMF and softImpute take to a stated error, as a Markdown table. */
@Command(
        name = "race",
        description = "Time to a stated error beside LIBMF and softImpute, warm and in a fresh process.",
        footer = {
            "The peers need R:",
            "  micromamba create -p peers -c conda-forge r-base=4.5 r-recosystem r-softimpute",
            "  bench/run race --rscript peers/bin/Rscript"
        })
public final class RaceCommand implements Callable<Integer> {

    /** How many times as fast as LIBMF the squared loss is meant to be. The adaptive loss is meant to match it. */
    private enum Event {
        SPARSE(Course.SPARSE, 30, 8),
        LARGE(Course.LARGE, 5, 3);

        @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
        final Course course;

        final double warmTarget;
        final double coldTarget;

        Event(Course course, double warmTarget, double coldTarget) {
            this.course = course;
            this.warmTarget = warmTarget;
            this.coldTarget = coldTarget;
        }
    }

    private static final double TWO_THREADS_TARGET = 1.6;

    /** Choosing the rank and the loss is meant to cost at most ten single fits. */
    private static final double AUTO_TARGET = 0.1;

    @Option(
            names = "--rscript",
            description = "An Rscript with recosystem and softImpute. Without it rankfit runs alone.")
    private @Nullable String rscript;

    @Option(names = "--problems", split = ",", description = "Which to run (default: ${DEFAULT-VALUE}).")
    private List<Event> events = List.of(Event.values());

    @Option(
            names = "--repeats",
            description = "Runs of each rankfit fit, whose median counts (default: ${DEFAULT-VALUE}).")
    private int repeats = 3;

    @Option(names = "--seed", description = "The problems' seed (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    private final Path root = Path.of(System.getProperty("rankfit.root", "."));

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (repeats < 1) {
            throw new IllegalArgumentException("--repeats must be at least 1, but is " + repeats);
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
        return 0;
    }

    private void race(Event event, Path folder) throws IOException, InterruptedException {
        Course course = event.course;
        Simulation simulation = course.draw(seed);
        Scoreboard board = new Scoreboard(course);
        Lap libmf = null;
        if (rscript != null) {
            List<String> script =
                    List.of(rscript, root.resolve("bench/peers/completion.R").toString());
            Peers peers = new Peers(script, course, simulation, folder);
            board.print("softImpute", peers.softImpute());
            libmf = peers.libmf();
            board.print("LIBMF", libmf);
        }

        ColdFits cold = new ColdFits(root.resolve("rankfit"), course, simulation, folder);
        board.print("squared, cold", cold.median("squared", repeats), libmf, event.coldTarget);
        board.print("adaptive, cold", cold.median("adaptive", repeats), libmf, 1);

        WarmFits warm = new WarmFits(course, simulation, repeats);
        board.print("squared, warm, to the goal", warm.toGoal("squared"), libmf, event.warmTarget);
        if (event == Event.LARGE) {
            WarmFits.Threads threads = warm.threads("squared");
            board.print("squared, warm", threads.one());
            board.print(
                    "the same on two threads, " + (threads.sameBits() ? "same bits" : "OTHER BITS"),
                    threads.two(),
                    threads.one(),
                    TWO_THREADS_TARGET);
            board.print("two such fits side by side, each", threads.pair(), threads.one());

            Lap single = warm.median(course.recovery("adaptive", 1));
            board.print("adaptive, warm", single);
            board.print("auto, warm", warm.lap(Recovery.builder().threads(1)), single, AUTO_TARGET);
        }
    }
}
