package org.rankfit.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.formats.CsvRows;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Numbering;
import org.rankfit.formats.Places;
import org.rankfit.formats.Readers;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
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

    @Option(names = "--top", paramLabel = "K", description = "How many columns each row gets. The default is 10.")
    private int top = 10;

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
        if (top < 1) {
            throw new IllegalArgumentException("--top is " + top + ", but must be at least 1");
        }
        Fit fit = ModelFiles.load(model);
        int[] asked = rows.isEmpty()
                ? IntStream.range(0, fit.rows()).toArray()
                : rows.stream().mapToInt(label -> indexOf(label, fit)).toArray();
        long[] taken = except == null ? new long[0] : taken(except, fit);
        CsvRows csv = CsvRows.printing(console.dataWriter()).header("row", "col", "prediction");
        for (int row : asked) {
            String label = fit.rowLabels().get(row);
            for (int col : fit.bestCols(row, top, candidate -> Arrays.binarySearch(taken, cell(row, candidate)) < 0)) {
                csv.label(console.label(label))
                        .label(console.label(fit.colLabels().get(col)));
                CellValues.print(csv, console, fit, col, fit.predict(row, col)).endRow();
            }
        }
        csv.flush();
        return ExitCode.OK;
    }

    private int indexOf(String label, Fit fit) {
        // The id may be typed as it is, or copied from what this command printed.
        int row = fit.rowLabels().indexOf(fit.rowLabels().contains(label) ? label : CsvRows.labelOf(label));
        if (row < 0) {
            throw new IllegalArgumentException(model + " has no row '" + label + "'; its first is '"
                    + fit.rowLabels().get(0) + "', and transform serves new ones");
        }
        return row;
    }

    /** Returns the model's cells that have a value in a file, in rising order. */
    private long[] taken(Path file, Fit fit) {
        Measurements cells = Readers.matrix(file, layout.readOptions(text, fit));
        cells.warnings().forEach(console::warn);
        Numbering ids = Numbering.of(cells, fit.rowLabels(), fit.colLabels());
        ids.warnings().forEach(console::warn);
        int[] rowOf = Places.of(ids.rowIds(), fit.rowLabels());
        int[] colOf = Places.of(ids.colIds(), fit.colLabels());
        long[] taken = IntStream.range(0, cells.count())
                .filter(i -> rowOf[cells.rowIndex()[i]] >= 0 && colOf[cells.colIndex()[i]] >= 0)
                .mapToLong(i -> cell(rowOf[cells.rowIndex()[i]], colOf[cells.colIndex()[i]]))
                .sorted()
                .toArray();
        if (taken.length < cells.count()) {
            console.warn(file + ": " + (cells.count() - taken.length) + " of its " + cells.count()
                    + " cells have an id that the model lacks, and leave nothing out. " + cells.description()
                    + UnknownCells.counting(ids.rowIds(), ids.colIds(), fit));
        }
        return taken;
    }

    private static long cell(int row, int col) {
        return (long) row << Integer.SIZE | col;
    }
}
