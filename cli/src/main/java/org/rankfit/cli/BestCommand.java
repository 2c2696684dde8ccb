package org.rankfit.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.RowEstimate;
import org.rankfit.formats.CsvRows;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Numbering;
import org.rankfit.formats.Places;
import org.rankfit.formats.Readers;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "best",
        description = "Print the columns with the highest estimates in some rows, as CSV: row,col,prediction.",
        footer = "  rankfit best model.npz alice bob --top 5 --except ratings.csv")
final class BestCommand implements Callable<Integer> {

    @Parameters(index = "0", paramLabel = "MODEL", description = "A file that 'rankfit fit --model' wrote.")
    private Path model;

    @Parameters(index = "1..*", paramLabel = "ROW", description = "Row ids. The default is every row.")
    private List<String> rows = new ArrayList<>();

    @Mixin
    private ListOptions lists = new ListOptions();

    @Option(
            names = "--new",
            paramLabel = "DATA",
            description =
                    "Rank for this file's rows, which the model need not have seen. Their own cells are left out.")
    private @Nullable Path newRows;

    @Option(
            names = "--except",
            paramLabel = "DATA",
            description = "Leave out the cells that have a value in this file.")
    private @Nullable Path except;

    @ArgGroup(validate = false, order = 1, heading = "%nInput:%n")
    private LayoutOptions layout = new LayoutOptions();

    @ArgGroup(validate = false, order = 2, heading = TextOptions.HEADING)
    private TextOptions text = new TextOptions();

    private final Console console;

    BestCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        lists.check();
        if (Stream.of(newRows, except).allMatch(Path.of("-")::equals)) {
            throw new IllegalArgumentException("standard input can be read only once; name a file for the other -");
        }
        Fit fit = ModelFiles.load(model);
        CsvRows csv = CsvRows.printing(console.dataWriter());
        if (newRows == null) {
            printKnown(fit, csv);
        } else {
            printNew(newRows, fit, csv);
        }
        csv.flush();
        return ExitCode.OK;
    }

    private void printKnown(Fit fit, CsvRows csv) {
        List<String> labels = fit.rowLabels();
        int[] asked = asked(labels, model, ", and --new serves new ones");
        IntFunction<IntPredicate> allowed = allowed(labels, fit);
        csv.header("row", "col", "prediction");
        lists.inBlocks(asked, fit.cols(), block -> {
            int[][] best = fit.bestCols(block, lists.top, allowed, lists.threads);
            for (int i = 0; i < block.length; i++) {
                int row = block[i];
                print(csv, fit, labels.get(row), best[i], col -> fit.predict(row, col));
            }
        });
    }

    private void printNew(Path file, Fit fit, CsvRows csv) {
        Measurements data = read(file, fit);
        int[] places = TransformCommand.places(file, data, fit, console);
        int[] asked = Arrays.stream(asked(data.rowLabels(), file, "")).sorted().toArray();
        CellSet own =
                new CellSet(data, data.rows(), IntStream.range(0, data.rows()).toArray(), places, taken(fit));
        IntFunction<IntPredicate> allowed = allowed(data.rowLabels(), fit);
        int threads = Math.min(lists.threads, Runtime.getRuntime().availableProcessors());
        try (NewRowEstimates estimates = new NewRowEstimates(file, data, fit, places, threads, console::warn)) {
            csv.header("row", "col", "prediction");
            for (int row : asked) {
                RowEstimate estimate = estimates.of(row);
                int[] best = estimate.bestCols(lists.top, allowed.apply(row).and(col -> !own.has(row, col)));
                double[] values = estimate.estimates();
                print(csv, fit, data.rowLabels().get(row), best, col -> values[col]);
            }
        }
    }

    private void print(CsvRows csv, Fit fit, String row, int[] cols, IntToDoubleFunction estimate) {
        String label = console.label(row);
        for (int col : cols) {
            csv.label(label).label(console.label(fit.colLabels().get(col)));
            CellValues.print(csv, console, fit, col, estimate.applyAsDouble(col))
                    .endRow();
        }
    }

    private int[] asked(List<String> labels, Path file, String advice) {
        return rows.isEmpty()
                ? IntStream.range(0, labels.size()).toArray()
                : ListOptions.indicesOf(
                        rows,
                        labels,
                        id -> file + " has no row '" + id + "'; its first is '" + labels.get(0) + "'" + advice);
    }

    /** Returns for each of some rows the test of the columns that {@code --except} leaves it. */
    private IntFunction<IntPredicate> allowed(List<String> rowLabels, Fit fit) {
        if (except == null) {
            return row -> col -> true;
        }
        Measurements cells = read(except, fit);
        Numbering ids = Numbering.of(cells, rowLabels, fit.colLabels());
        ids.warnings().forEach(console::warn);
        int[] rowOf = Places.of(ids.rowIds(), rowLabels);
        int[] colOf = Places.of(ids.colIds(), fit.colLabels());
        long lacking = IntStream.range(0, cells.count())
                .filter(i -> rowOf[cells.rowIndex()[i]] < 0 || colOf[cells.colIndex()[i]] < 0)
                .count();
        if (lacking > 0) {
            console.warn(except + ": " + lacking + " of its " + cells.count()
                    + " cells have an id that the model lacks, and leave nothing out. " + cells.description()
                    + UnknownCells.counting(ids.rowIds(), ids.colIds(), fit));
        }
        CellSet taken = new CellSet(cells, rowLabels.size(), rowOf, colOf, taken(fit));
        return row -> col -> !taken.has(row, col);
    }

    private Measurements read(Path file, Fit fit) {
        Measurements cells = Readers.matrix(file, layout.readOptions(text, fit));
        cells.warnings().forEach(console::warn);
        return cells;
    }

    /** A count of 0 is no click, but a rating of 0 is a rating. */
    private static DoublePredicate taken(Fit fit) {
        return value -> value > 0 || !fit.isImplicit();
    }
}
