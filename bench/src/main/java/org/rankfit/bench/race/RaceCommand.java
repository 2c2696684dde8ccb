package org.rankfit.bench.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.rankfit.cli.page.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Prints the time, error and memory of whole fits beside those of LIBMF, and the times' ratios, as Markdown tables. */
@Command(
        name = "race",
        description = "Whole fits beside one run of LIBMF, warm and in a fresh process.",
        footer = {
            "",
            "SOFT    6,000 x 4,000 like ratings, a million cells, no sharp rank",
            "LARGE   20,000 x 20,000 of rank 10, 4 million cells, noise 0.1",
            "SPARSE  5,120 x 5,120 of rank 5, three cells an unknown, no noise",
            "",
            "rankfit has no options, but on SPARSE it is given the rank and the loss. LIBMF",
            "runs 20 epochs at step 0.1: on SOFT with 32 components and L2 0.05, on LARGE",
            "with 10 and no penalty. On SPARSE it has 5, no penalty, step 0.3, and just",
            "enough epochs for a relative error of 1e-4. No time includes reading or saving.",
            "Peak memory is the resident size of a whole process."
        })
public final class RaceCommand implements Callable<Integer> {

    private enum Event {
        SOFT,
        LARGE,
        SPARSE
    }

    private static final String PEER = "LIBMF";
    private static final String COLD = "Cold";
    private static final String WARM = "Warm";
    private static final String COLD_ON_TWO = "Cold, two threads";
    private static final String WARM_ON_TWO = "Warm, two threads";

    /** LIBMF never fits noiseless cells to rounding, as rankfit does, so it may stop at this relative error. */
    private static final double SPARSE_GOAL = 1e-4;

    /** The best of steps from 0.1 to 0.6. At 0.2 LIBMF needs over three times the epochs, and from 0.4 it diverges. */
    private static final double SPARSE_STEP = 0.3;

    private static final int QUICK_SHRINKAGE = 16;

    @Spec
    private CommandSpec spec;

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

    @Option(names = "--quick", description = "Take a sixteenth of each problem's cells, to try the command.")
    private boolean quick;

    private final List<String> notes = new ArrayList<>();
    private boolean sameBits = true;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (repeats < 1) {
            throw new ParameterException(spec.commandLine(), "--repeats must be at least 1, but is " + repeats + ".");
        }
        for (String program : Libmf.PROGRAMS) {
            if (libmf != null && !Files.isExecutable(libmf.resolve(program))) {
                throw new ParameterException(spec.commandLine(), libmf + " holds no program " + program + ".");
            }
        }
        Scoreboard board = new Scoreboard(repeats);
        try (Scratch scratch = new Scratch()) {
            for (Event event : events) {
                switch (event) {
                    case SOFT -> soft(board, scratch);
                    case LARGE -> large(board, scratch);
                    case SPARSE -> sparse(board, scratch);
                }
            }
        }
        spec.commandLine().getOut().println(board.markdown());
        notes.forEach(spec.commandLine().getOut()::println);
        return sameBits ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void soft(Scoreboard board, Scratch scratch) throws IOException, InterruptedException {
        Course course = Course.soft(shrunk(1_000_000), seed);
        Map<String, Contender> contenders = withPeer(course, new Libmf.Tuning(32, 0.05, 0.1, 20), scratch);
        ColdFits cold = new ColdFits(course, scratch);
        WarmFits warm = new WarmFits(course);
        contenders.put(WARM, () -> warm.lap(1));
        contenders.put(WARM_ON_TWO, () -> warm.lap(2));
        contenders.put(COLD, () -> cold.lap(1));
        contenders.put(COLD_ON_TWO, () -> cold.lap(2));
        board.race("Soft", contenders);
        board.compare(WARM, PEER);
        board.compare(COLD, PEER);
        board.compare(COLD, WARM);
        board.compare(WARM, WARM_ON_TWO);
        board.compare(COLD, COLD_ON_TWO);
        sameBits &= board.sameBits(WARM, WARM_ON_TWO) && board.sameBits(COLD, COLD_ON_TWO);
        notes.add("On Soft, one thread and two gave " + (sameBits ? "the same bits" : "DIFFERENT BITS")
                + " in the warm fits' factors and the cold fits' model files.");
    }

    private void large(Scoreboard board, Scratch scratch) throws IOException, InterruptedException {
        Course course = Course.exactRank(shrunk(20_000), 10, shrunk(4_000_000), 0.1, seed);
        Map<String, Contender> contenders = withPeer(course, new Libmf.Tuning(10, 0, 0.1, 20), scratch);
        ColdFits cold = new ColdFits(course, scratch);
        WarmFits warm = new WarmFits(course);
        contenders.put(WARM, () -> warm.lap(1));
        contenders.put(COLD, () -> cold.lap(1));
        board.race("Large", contenders);
        board.compare(WARM, PEER);
        board.compare(COLD, PEER);
    }

    private void sparse(Scoreboard board, Scratch scratch) throws IOException, InterruptedException {
        Course course = Course.exactRank(shrunk(5120), 5, shrunk(153_525), 0, seed);
        Map<String, Contender> contenders = new LinkedHashMap<>();
        if (libmf != null) {
            Libmf peer = new Libmf(libmf, course, scratch);
            double goal = SPARSE_GOAL * course.test().rmse(cell -> 0);
            Libmf.Tuning tuning = new Libmf.Tuning(5, 0, SPARSE_STEP, 300).reaching(goal, peer::lap);
            contenders.put(PEER, () -> peer.lap(tuning));
            notes.add("On Sparse, LIBMF's goal is a test RMSE of " + Text.number(goal, 4) + ".");
        }
        ColdFits cold = new ColdFits(course, scratch);
        String given = "Cold, --rank 5 --loss squared";
        String plain = "Cold, --plain --rank 5 --loss squared";
        contenders.put(given, () -> cold.lap(1, "--rank=5", "--loss=squared"));
        contenders.put(plain, () -> cold.lap(1, "--rank=5", "--loss=squared", "--plain"));
        board.race("Sparse", contenders);
        board.compare(PEER, given);
        board.compare(PEER, plain);
    }

    private Map<String, Contender> withPeer(Course course, Libmf.Tuning tuning, Scratch scratch) throws IOException {
        Map<String, Contender> contenders = new LinkedHashMap<>();
        if (libmf != null) {
            Libmf peer = new Libmf(libmf, course, scratch);
            contenders.put(PEER, () -> peer.lap(tuning));
        }
        return contenders;
    }

    private int shrunk(int count) {
        return quick ? count / QUICK_SHRINKAGE : count;
    }
}
