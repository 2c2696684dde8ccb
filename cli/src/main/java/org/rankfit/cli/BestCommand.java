package org.rankfit.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.formats.CsvRows;
import org.rankfit.formats.Measurements;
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
        Map<String, Set<String>> seen = seen();
        CsvRows csv = CsvRows.printing(console.dataWriter()).header("row", "col", "prediction");
        for (int row : asked) {
            String label = fit.rowLabels().get(row);
            Set<String> taken = seen.getOrDefault(label, Set.of());
            for (int col : fit.bestCols(
                    row, top, candidate -> !taken.contains(fit.colLabels().get(candidate)))) {
                csv.label(console.label(label))
                        .label(console.label(fit.colLabels().get(col)));
                csv.number(fit.predict(row, col)).endRow();
            }
        }
        csv.flush();
        return ExitCode.OK;
    }

    private int indexOf(String label, Fit fit) {
        int row = fit.rowLabels().indexOf(label);
        if (row < 0) {
            throw new IllegalArgumentException(model + " has no row '" + label + "'; its first is '"
                    + fit.rowLabels().get(0) + "', and transform serves new ones");
        }
        return row;
    }

    private Map<String, Set<String>> seen() {
        if (except == null) {
            return Map.of();
        }
        Measurements cells = Readers.measurements(except, layout.readOptions(text));
        return IntStream.range(0, cells.count())
                .boxed()
                .collect(Collectors.groupingBy(
                        cell -> cells.rowLabels().get(cells.rowIndex()[cell]),
                        Collectors.mapping(cell -> cells.colLabels().get(cells.colIndex()[cell]), Collectors.toSet())));
    }
}
