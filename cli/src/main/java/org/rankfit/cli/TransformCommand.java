package org.rankfit.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.cli.report.ColumnScales;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Numbering;
import org.rankfit.formats.Places;
import org.rankfit.formats.Privacy;
import org.rankfit.formats.Readers;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "transform",
        description = {
            "Fill in new rows from a model, without refitting it.",
            "Columns are matched by label, or by position where DATA has no header.",
            "Rows after the last moment of a model with time carry on from it."
        },
        footer = "  rankfit transform model.npz new-rows.csv --filled filled.csv")
final class TransformCommand implements Callable<Integer> {

    @Parameters(index = "0", paramLabel = "MODEL", description = "A file that 'rankfit fit --model' wrote.")
    private Path model;

    @Parameters(
            index = "1",
            paramLabel = "DATA",
            description = "The new rows, as a table or triplets; - is standard input.")
    private Path data;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "The default is one for each processor. The result is the same for any number.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @ArgGroup(validate = false, order = 0, heading = "%nOutput:%n")
    private TransformOutputs outputs = new TransformOutputs();

    @ArgGroup(validate = false, order = 1, heading = "%nInput:%n")
    private LayoutOptions layout = new LayoutOptions();

    @ArgGroup(validate = false, order = 2, heading = TextOptions.HEADING)
    private TextOptions text = new TextOptions();

    private final Console console;

    TransformCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (threads < 1) {
            throw new IllegalArgumentException("--threads is " + threads + ", but must be at least 1");
        }
        outputs.checkPaths(model, data);
        Fit fit = ModelFiles.load(model);
        Measurements rows = Readers.matrix(data, layout.readOptions(text, fit)).withColumns(fit.colLabels());
        rows.warnings().forEach(console::warn);
        int[] places = places(data, rows, fit, console);
        int useful = Math.min(threads, Runtime.getRuntime().availableProcessors());
        try (NewRowEstimates estimates = new NewRowEstimates(data, rows, fit, places, useful, console::warn)) {
            outputs.write(fit, rows, places, estimates, Privacy.of(model, data));
        }
        console.print(
                rows.description() + "\nEstimated " + rows.rows() + (rows.rows() == 1 ? " new row." : " new rows."));
        return ExitCode.OK;
    }

    /** Only an array stands for levels by their indices. Elsewhere they would be taken for the user's own numbers. */
    private static void checkLevels(Path data, Measurements rows, int[] places, Fit fit) {
        for (int col = 0; col < places.length; col++) {
            if (places[col] >= 0 && rows.isTextTable() && !rows.levels(col).equals(fit.levels(places[col]))) {
                throw new IllegalArgumentException(data + ": column '"
                        + rows.colLabels().get(col) + "' does not hold what the model's does, which is of the kind "
                        + fit.columnKind(places[col]) + "; give the file a header, and no other kind with --column");
            }
        }
    }

    /** Returns the model's column for each of the data's, or −1 where it has none. */
    static int[] places(Path data, Measurements rows, Fit fit, Console console) {
        int[] places = matched(data, rows, fit, console);
        checkLevels(data, rows, places, fit);
        return places;
    }

    private static int[] matched(Path data, Measurements rows, Fit fit, Console console) {
        if (rows.hasUnnamedColumns()) {
            if (rows.cols() != fit.cols()) {
                throw new IllegalArgumentException(
                        data + " has " + rows.cols() + " columns and no header, but the model has " + fit.cols()
                                + "; give all of them, or name them in a header");
            }
            return IntStream.range(0, fit.cols()).toArray();
        }
        List<String> known = fit.colLabels();
        int[] places = Places.of(Numbering.of(rows, fit.rowLabels(), known).colIds(), known);
        List<String> unknown = IntStream.range(0, places.length)
                .filter(col -> places[col] < 0)
                .mapToObj(rows.colLabels()::get)
                .toList();
        if (!unknown.isEmpty() && Arrays.stream(rows.colIndex()).allMatch(col -> places[col] < 0)) {
            throw new IllegalArgumentException(data + " has no value in any column of the model: it has '"
                    + unknown.get(0) + "', and the model has '" + known.get(0) + "'. " + rows.description());
        }
        if (!unknown.isEmpty()) {
            console.warn("The model does not know " + unknown.size() + " of the columns, such as '" + unknown.get(0)
                    + "'. Their values are not used, and their gaps "
                    + (new ColumnScales(fit).differ() ? "stay empty." : "get the row's mean estimate.")
                    + Numbering.hint(rows.colLabels(), known));
        }
        return places;
    }
}
