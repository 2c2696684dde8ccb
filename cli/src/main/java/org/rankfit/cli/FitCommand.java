package org.rankfit.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.report.Convergence;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Numbering;
import org.rankfit.formats.Privacy;
import org.rankfit.spi.Progress;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
        name = "fit",
        description = "Recover a matrix and print a summary.",
        footer = {
            "  rankfit fit table.csv --filled filled.csv --outliers outliers.csv",
            "  rankfit fit ratings.csv --test held-out.csv --model model.npz --json",
            "  rankfit fit y.npy --operator A.npy --psd --rank 5 --estimate estimate.npy"
        })
final class FitCommand implements Callable<Integer> {

    @Parameters(paramLabel = "DATA", description = "A table with gaps, or row,col,value triplets; - is standard input.")
    private Path data;

    @ArgGroup(validate = false, order = 1, heading = "%nModel:%n")
    private ModelOptions model = new ModelOptions();

    @ArgGroup(validate = false, order = 1, heading = "%nTime:%n")
    private TimeOptions time = new TimeOptions();

    @ArgGroup(validate = false, order = 2, heading = "%nClicks, features and signs:%n")
    private RecommenderOptions recommender = new RecommenderOptions();

    @ArgGroup(validate = false, order = 3, heading = "%nObjective:%n")
    private ObjectiveOptions objective = new ObjectiveOptions();

    @ArgGroup(validate = false, order = 4, heading = "%nOutput:%n")
    private OutputOptions outputs = new OutputOptions();

    @ArgGroup(validate = false, order = 5, heading = "%nInput:%n")
    private InputOptions inputs = new InputOptions();

    @ArgGroup(validate = false, order = 6, heading = TextOptions.HEADING)
    private TextOptions text = new TextOptions();

    @ArgGroup(validate = false, order = 7, heading = "%nSolver:%n")
    private SolverOptions solver = new SolverOptions();

    @ArgGroup(validate = false, order = 8, heading = "%nMachine:%n")
    private MachineOptions machine = new MachineOptions();

    private final Console console;
    private final List<String> warnings = new ArrayList<>();
    private final Convergence convergence = new Convergence();

    FitCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Privacy privacy = outputs.checkPaths(data, inputs, recommender, solver.startModel());
        Recovery.Builder recovery = recovery();

        console.showStatus("reading");
        long started = System.nanoTime();
        try (Input given = inputs.read(
                data,
                text,
                model.positiveSemidefinite(),
                recovery.build(),
                recommender,
                machine.backend().kernels())) {
            warn(given.warnings());
            Input input = recommender.applyTo(given, text, this::warn);
            outputs.checkRoom(input.problem());
            Measurements test = outputs.readTest(text, input, recommender.implicit);
            if (inputs.sensing() && text.namesColumns() && test == null) {
                throw new IllegalArgumentException(
                        "in a sensing problem, " + data + " is a vector of measurements; drop --columns");
            }

            long read = System.nanoTime();
            Fit fit = fit(solver.withStartFor(input, recovery).build(), input);
            long fitted = System.nanoTime();
            warn(fit.warnings());

            Score score = test == null ? null : score(fit, test, input);
            FitReport report = new FitReport(
                    fit, input.description(), warnings, score, (read - started) / 1e9, (fitted - read) / 1e9);
            String summary = outputs.json ? FitJson.of(report, input) : report.text();
            console.showStatus("writing");
            outputs.write(input, fit, () -> FitPage.of(data, report, input, convergence), privacy);
            console.print(summary);
        }
        return ExitCode.OK;
    }

    private Recovery.Builder recovery() {
        Progress line = new ProgressLine(console);
        Recovery.Builder builder =
                Recovery.builder().progress(outputs.wantsReport() ? convergence.recording(line) : line);
        time.check();
        model.applyTo(builder);
        objective.applyTo(builder);
        solver.applyTo(builder);
        machine.applyTo(builder, console);
        // Settings that clash are refused before the data are read.
        builder.build();
        return builder;
    }

    /** The library names a bad value's place, but cannot know its file. */
    private Fit fit(Recovery recovery, Input input) {
        Problem problem = time.problem(data, input, sentence -> warn(List.of(sentence)));
        try {
            return recovery.fit(problem);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("cannot fit " + data + ": " + e.getMessage(), e);
        }
    }

    private Score score(Fit fit, Measurements test, Input input) {
        warn(test.warnings());
        Numbering ids = input instanceof CellInput cells
                ? Numbering.of(test, cells.cells())
                : Numbering.of(test, fit.rowLabels(), fit.colLabels());
        warn(ids.warnings());
        if (fit.isImplicit() && input instanceof CellInput clicks) {
            RankingScore ranking = RankingScore.of(fit, test, ids, clicks.cells(), machine.threads());
            warn(ranking.warnings(test));
            return ranking;
        }
        TestScore score = TestScore.of(fit, test, ids, input.values());
        if (score.unknown() > 0) {
            String warning =
                    UnknownCells.warning(score.unknown(), score.cells(), "test cells", ids.rowIds(), ids.colIds(), fit);
            warn(List.of(score.unknown() < score.cells() ? warning : warning + " " + test.description()));
        }
        return score;
    }

    private void warn(List<String> sentences) {
        warnings.addAll(sentences);
        sentences.forEach(console::warn);
    }
}
