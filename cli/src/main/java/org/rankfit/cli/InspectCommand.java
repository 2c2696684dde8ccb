package org.rankfit.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.Inspection;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.formats.Numbering;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        description = "Say what kind of point a fit is: a global or a local minimum, a saddle, or not stationary.",
        footer = {
            "  rankfit inspect model.npz table.csv",
            "  rankfit inspect model.npz y.npy --operator A.npy --json",
            "  rankfit inspect U.csv table.csv --right-factor V.csv --loss squared --ridge 0.5"
        })
final class InspectCommand implements Callable<Integer> {

    @Parameters(
            index = "0",
            paramLabel = "MODEL",
            description = "A file that 'rankfit fit --model' wrote. With --loss, a table of your own left factor.")
    private Path model;

    @Parameters(index = "1", paramLabel = "DATA", description = "The data that it was fitted to.")
    private Path data;

    @Option(names = "--json", description = "Print the findings as one JSON object, alone on standard output.")
    private boolean json;

    @Option(names = "--right-factor", paramLabel = "FILE", description = "A table of your own right factor.")
    private @Nullable Path rightFactor;

    @Option(names = "--psd", description = "The matrix is X X', so there is no right factor. A model knows this.")
    private boolean positiveSemidefinite;

    @ArgGroup(validate = false, order = 1, heading = "%nInput:%n")
    private InputOptions inputs = new InputOptions();

    @ArgGroup(validate = false, order = 2, heading = "%nObjective (only for factors of your own):%n")
    private ObjectiveOptions objective = new ObjectiveOptions();

    @ArgGroup(validate = false, order = 3, heading = TextOptions.HEADING)
    private TextOptions text = new TextOptions();

    @ArgGroup(validate = false, order = 4, heading = "%nMachine:%n")
    private MachineOptions machine = new MachineOptions();

    private final Console console;

    InspectCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        inputs.filesWith(model, data, rightFactor);
        Recovery.Builder builder = Recovery.builder();
        objective.applyTo(builder);
        machine.applyTo(builder, console);
        Recovery recovery = builder.build();
        Fit fit = objective.namesLoss() ? null : load();
        // A positive semidefinite model has one list of ids, which triplets need not give on both sides.
        boolean sharedIds =
                positiveSemidefinite || (fit != null && fit.rowLabels().equals(fit.colLabels()));
        console.showStatus("reading");
        ReadOptions options = fit == null ? inputs.readOptions(text) : inputs.readOptions(text, fit);
        try (Input input = inputs.read(
                data,
                text,
                options,
                positiveSemidefinite,
                sharedIds,
                machine.backend().kernels())) {
            console.showStatus("inspecting");
            Inspection inspection = fit == null ? ofFactors(input, recovery) : ofFit(fit, input, recovery);
            List<String> warnings = Stream.concat(input.warnings().stream(), inspection.warnings().stream())
                    .toList();
            warnings.forEach(console::warn);
            console.print(
                    json
                            ? InspectionJson.of(inspection, input, warnings)
                            : inspection.summary().stripTrailing() + "\n\n" + input.description());
        }
        return ExitCode.OK;
    }

    private Fit load() {
        if (rightFactor != null || objective.isGiven()) {
            throw new IllegalArgumentException(
                    "a model keeps its own objective and factors; for factors of your own, name a loss with --loss");
        }
        return ModelFiles.load(model);
    }

    private Inspection ofFit(Fit fit, Input input, Recovery recovery) {
        try {
            Problem problem = input.problem();
            if (input instanceof CellInput cells) {
                Numbering ids = Numbering.of(cells.cells(), fit.rowLabels(), fit.colLabels());
                problem = problem.withLabels(ids.rowIds(), ids.colIds());
            }
            return Inspection.of(fit, problem, recovery);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("cannot inspect " + model + " on " + data + ": " + e.getMessage(), e);
        }
    }

    private Inspection ofFactors(Input input, Recovery recovery) {
        if (positiveSemidefinite == (rightFactor != null)) {
            throw new IllegalArgumentException("with --loss, " + model + " is your own left factor; give either"
                    + " --right-factor or --psd. To inspect a model, drop --loss");
        }
        double[][] left = factor(model, input.problem().rows(), "rows");
        double[][] right =
                rightFactor == null ? left : factor(rightFactor, input.problem().cols(), "columns");
        return Inspection.ofFactors(left, right, input.problem(), recovery);
    }

    private double[][] factor(Path file, int rows, String of) {
        double[][] factor = Readers.dense(file, text.ofOtherFiles());
        if (factor.length != rows) {
            throw new IllegalArgumentException(file + " has " + factor.length
                    + " rows, but needs one for each of the matrix's " + rows + " " + of);
        }
        return factor;
    }
}
