package org.rankfit.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.Start;
import org.rankfit.formats.Numbering;
import org.rankfit.formats.Places;
import picocli.CommandLine.Option;

/** The options that say how the fit is found. Whatever is absent keeps the library's default. */
final class SolverOptions {

    @Option(
            names = "--solver",
            paramLabel = "SOLVER",
            completionCandidates = SolverNames.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    private Solver solver = Solver.auto();

    @Option(
            names = "--step",
            paramLabel = "X",
            description = "A fixed step for the gradient solvers or svp, in place of their line search.")
    private @Nullable Double step;

    @Option(
            names = "--radius",
            paramLabel = "X",
            description = "For the nuclear solver: minimise the loss while the singular values sum to at most X.")
    private @Nullable Double radius;

    @Option(
            names = "--start",
            paramLabel = "NAME|MODEL",
            description = "spectral (the default), random, or a model file to go on from.")
    private @Nullable String start;

    @Option(
            names = "--restarts",
            paramLabel = "N",
            description = "Fit up to N more times from random starts, and keep the best.")
    private @Nullable Integer restarts;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of all random choices. Its default is fixed.")
    private @Nullable Long seed;

    @Option(names = "--max-iterations", paramLabel = "N", description = "Stop after N steps, converged or not.")
    private @Nullable Integer maxIterations;

    @Option(
            names = "--tolerance",
            paramLabel = "X",
            description =
                    "Stop when the gradient's norm, or a sweep's step, is X times its first; 0 runs until nothing "
                            + "improves. When absent, stop once the gains are small beside the noise.")
    private @Nullable Double tolerance;

    private @Nullable Fit earlier;

    /** Returns the file of a warm start, if --start could be one. */
    @Nullable
    Path startModel() {
        return start == null ? null : Path.of(start);
    }

    void applyTo(Recovery.Builder builder) {
        Solver stepped = step == null ? solver : solver.withStep(step);
        builder.solver(radius == null ? stepped : stepped.withRadius(radius));
        if (restarts != null) {
            builder.restarts(restarts);
        }
        if (start != null) {
            builder.start(start(start));
        }
        if (seed != null) {
            builder.seed(seed);
        }
        if (maxIterations != null) {
            builder.maxIterations(maxIterations);
        }
        if (tolerance != null) {
            builder.tolerance(tolerance);
        }
    }

    /** Lets a warm start's ids count as those of the data do, which may be of another format. */
    Recovery.Builder withStartFor(Input input, Recovery.Builder builder) {
        if (earlier == null || !(input instanceof CellInput data)) {
            return builder;
        }
        Numbering ids = Numbering.of(data.cells(), earlier.rowLabels(), earlier.colLabels());
        return builder.start(Start.from(
                earlier,
                renamed(earlier.rowLabels(), ids.rowIds(), data.cells().rowLabels()),
                renamed(earlier.colLabels(), ids.colIds(), data.cells().colLabels())));
    }

    /** Gives each of the model's ids the name that it has in the data, or one that no number has. */
    private static List<String> renamed(List<String> ofModel, List<String> renumbered, List<String> ofData) {
        if (renumbered.equals(ofData)) {
            return ofModel;
        }
        int[] places = Places.of(ofModel, renumbered);
        return IntStream.range(0, places.length)
                .mapToObj(i -> places[i] < 0 ? "absent " + i : ofData.get(places[i]))
                .toList();
    }

    private Start start(String nameOrFile) {
        try {
            return Start.named(nameOrFile);
        } catch (IllegalArgumentException notAName) {
            Path file = Path.of(nameOrFile);
            if (!Files.exists(file)) {
                throw new IllegalArgumentException(
                        notAName.getMessage() + ", or give a model file that exists", notAName);
            }
            earlier = ModelFiles.load(file);
            return Start.from(earlier);
        }
    }

    static final class SolverNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Solver.names().iterator();
        }
    }
}
