package org.rankfit.bench.backends;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Backend;
import org.rankfit.bench.jmh.Case;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Measures, or reads an earlier run, writes the report, and prints its summary. */
@Command(
        name = "backends",
        description = "Times kernels, sweeps, top lists and whole fits on each backend, and says which to choose.",
        sortOptions = false)
public final class BackendsCommand implements Callable<Integer> {

    private final Path root = Path.of(System.getProperty("rankfit.root", "."));

    @Spec
    private CommandSpec spec;

    @Option(names = "--quick", description = "Take fewer sizes and shorter timings: about three minutes.")
    private boolean quick;

    @Option(names = "--peers", description = "Also time NumPy, Numba, JAX and PyTorch.")
    private boolean peers;

    @Option(
            names = "--python",
            paramLabel = "PROGRAM",
            description = "The Python that has them (default: ${DEFAULT-VALUE}).")
    private String python = "python3";

    @Option(
            names = "--only",
            paramLabel = "REGEX",
            description = "Time only the cases with a match in work/n/backend/threads. Add |Limit for their limits.")
    private @Nullable Pattern only;

    @Option(names = "--list", description = "Print the cases, and time nothing.")
    private boolean list;

    @Option(names = "--from", paramLabel = "RUN.json", description = "Report on a saved run, and time nothing.")
    private @Nullable Path from;

    @Option(names = "--compare", paramLabel = "OLD.json", description = "Show what has changed since a saved run.")
    private @Nullable Path compare;

    @Option(names = "--out", paramLabel = "DIR", description = "Where to write (default: bench/results/backends).")
    private Path out = root.resolve("bench/results/backends");

    @Override
    public Integer call() throws InterruptedException {
        try {
            if (list) {
                batches().stream()
                        .flatMap(List::stream)
                        .forEach(spec.commandLine().getOut()::println);
            } else {
                report();
            }
            return ExitCode.OK;
        } catch (IllegalArgumentException e) {
            spec.commandLine().getErr().println("bench: " + e.getMessage());
            return ExitCode.USAGE;
        } catch (IOException e) {
            spec.commandLine().getErr().println("bench: " + e.getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    private void report() throws IOException, InterruptedException {
        if (from != null && (quick || peers || only != null)) {
            throw new IllegalArgumentException("--from times nothing, so it takes no --quick, --peers or --only");
        }
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new IllegalArgumentException("--out must be a folder, but " + out + " is a file");
        }
        // Read first: a bad file should not cost a run, and this run may overwrite it.
        Optional<Run> before = compare == null ? Optional.empty() : Optional.of(Json.read(compare, Run.class));
        Run run = from == null ? measure(batches()) : Json.read(from, Run.class);
        Path page = Files.createDirectories(out).resolve("report.html");
        Report.of(run, before).write(page);
        spec.commandLine().getErr().println("The report is " + page);
        spec.commandLine().getOut().println(Summary.of(run));
    }

    /** The peers come first, so that a missing library ends the run at once. */
    private List<List<Case>> batches() throws IOException {
        Predicate<Case> wanted =
                each -> only == null || only.matcher(each.toString()).find();
        List<String> backends =
                backends().stream().filter(Backend::isUsable).map(Backend::name).toList();
        List<List<Case>> batches = new ArrayList<>();
        Peers.CASES.stream().filter(peer -> peers && wanted.test(peer)).forEach(peer -> batches.add(List.of(peer)));
        batches.addAll(new Suite(quick, Environment.here(), backends).batches(wanted));
        if (batches.isEmpty()) {
            throw new IllegalArgumentException("no case matches '" + only + "'; --list shows them");
        }
        return batches;
    }

    private Run measure(List<List<Case>> batches) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Path file = Files.createDirectories(out).resolve("run.json");
        Environment environment = Environment.here();
        Map<String, String> implementations = new LinkedHashMap<>();
        for (Backend backend : backends()) {
            implementations.put(
                    backend.name(),
                    backend.whyUnusable()
                            .map(why -> "Not timed: " + why)
                            .orElseGet(() -> backend.kernels().description()));
        }
        List<Measurement> measurements = new ArrayList<>();
        Timer timer = new Timer(quick, environment);
        Path script = root.resolve("bench/peers/kernel_loss.py");
        for (List<Case> batch : batches) {
            List<Measurement> found = Peers.includes(batch.get(0))
                    ? List.of(Peers.time(batch.get(0), python, script, implementations))
                    : timer.time(batch);
            found.forEach(
                    each -> spec.commandLine().getErr().printf("%-40s %s%n", each.of(), Units.timeWithError(each)));
            measurements.addAll(found);
            // Saved as it grows, so that a run that is stopped can still be drawn.
            Json.write(
                    file,
                    new Run(command(), (System.nanoTime() - start) / 1e9, environment, implementations, measurements));
        }
        return Json.read(file, Run.class);
    }

    private static List<Backend> backends() {
        return Stream.concat(Stream.of(Backend.auto()), Backend.all().stream()).toList();
    }

    private String command() {
        return "bench/run backends" + (quick ? " --quick" : "") + (peers ? " --peers" : "")
                + (only == null ? "" : " --only '" + only.pattern().replace("'", "'\\''") + "'");
    }
}
