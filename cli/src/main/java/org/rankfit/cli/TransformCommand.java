package org.rankfit.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Numbering;
import org.rankfit.formats.Outputs;
import org.rankfit.formats.Places;
import org.rankfit.formats.Privacy;
import org.rankfit.formats.Readers;
import org.rankfit.formats.Writers;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "transform",
        description = {
            "Fill in new rows from a model, without refitting it.",
            "Columns are matched by label, or by position where DATA has no header."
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
            names = "--filled",
            paramLabel = "OUT",
            description = "DATA with only its gaps filled. The format follows the extension.")
    private @Nullable Path filled;

    @Option(
            names = "--estimate",
            paramLabel = "OUT",
            description = "The estimate of every cell of the new rows, likewise.")
    private @Nullable Path estimate;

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
        if (filled == null && estimate == null) {
            throw new IllegalArgumentException("name a file for the result, as in --filled filled.csv");
        }
        Outputs.besides(model, data).matrix(filled).matrix(estimate);
        Fit fit = ModelFiles.load(model);
        Measurements rows = Readers.matrix(data, layout.readOptions(text)).withColumns(fit.colLabels());
        rows.warnings().forEach(console::warn);
        int[] places = places(rows, fit);
        Outputs.checkRoom(filled, rows.rows(), rows.cols());
        Outputs.checkRoom(estimate, rows.rows(), rows.cols());
        try (OutputBatch batch = new OutputBatch(Privacy.of(model, data))) {
            batch.write(filled, file -> Writers.filled(file, rows, estimates(rows, places, fit)));
            batch.write(estimate, file -> Writers.estimate(file, rows, estimates(rows, places, fit)));
            batch.commit();
        }
        console.print(
                rows.description() + "\nEstimated " + rows.rows() + (rows.rows() == 1 ? " new row." : " new rows."));
        return ExitCode.OK;
    }

    /** Returns the model's column for each of the data's, or −1 where it has none. */
    private int[] places(Measurements rows, Fit fit) {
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
                    + "'. Their values are not used, and their gaps get the row's mean estimate."
                    + Numbering.hint(rows.colLabels(), known));
        }
        return places;
    }

    private IntFunction<double[]> estimates(Measurements rows, int[] places, Fit fit) {
        IntFunction<double[]> withGaps = rows.rowsWithGaps();
        return row -> {
            double[] given = withGaps.apply(row);
            double[] values = new double[fit.cols()];
            Arrays.fill(values, Double.NaN);
            IntStream.range(0, places.length)
                    .filter(col -> places[col] >= 0)
                    .forEach(col -> values[places[col]] = given[col]);
            try {
                double[] estimated = fit.transform(values);
                double mean = Arrays.stream(estimated).average().orElseThrow();
                return Arrays.stream(places)
                        .mapToDouble(place -> place < 0 ? mean : estimated[place])
                        .toArray();
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        data + ", row '" + rows.rowLabels().get(row) + "': " + e.getMessage(), e);
            }
        };
    }
}
