package org.rankfit.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.formats.Cells;
import org.rankfit.formats.CsvRows;
import org.rankfit.formats.Places;
import org.rankfit.formats.Readers;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "predict",
        description = {
            "Print a model's estimates of some cells, as CSV: row,col,prediction,known.",
            "A cell whose row or column had no measurement gets a mean estimate, and known is false."
        },
        footer = {
            "  rankfit predict model.npz cells.csv --interval 0.9 > predictions.csv",
            "  printf 'row,col\\nRwanda,1992\\n' | rankfit predict model.npz -"
        })
final class PredictCommand implements Callable<Integer> {

    @Parameters(index = "0", paramLabel = "MODEL", description = "A file that 'rankfit fit --model' wrote.")
    private Path model;

    @Parameters(index = "1", paramLabel = "CELLS", description = "row,col on each line; - is standard input.")
    private Path cellFile;

    @ArgGroup(validate = false, heading = TextOptions.HEADING)
    private TextOptions text = new TextOptions();

    @Option(
            names = "--interval",
            paramLabel = "LEVEL",
            description = "Add lower,upper: the range that holds a new measurement with this probability, such as 0.9.")
    private @Nullable Double level;

    private final Console console;

    PredictCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Fit fit = ModelFiles.load(model);
        Cells cells = Readers.cells(cellFile, text.ofMainFile());
        CsvRows csv = CsvRows.printing(console.dataWriter());
        if (level == null) {
            csv.header("row", "col", "prediction", "known");
        } else {
            // A model or level that has no intervals is refused before anything is printed.
            fit.interval(0, 0, level);
            csv.header("row", "col", "prediction", "lower", "upper", "known");
        }
        int[] colOf =
                Places.of(IntStream.range(0, cells.count()).mapToObj(cells::col).toList(), fit.colLabels());
        int unknown = 0;
        for (int cell = 0; cell < cells.count(); cell++) {
            String row = cells.row(cell);
            String col = cells.col(cell);
            boolean known = fit.knows(row, col);
            csv.label(console.label(row)).label(console.label(col));
            CellValues.print(csv, console, fit, colOf[cell], fit.predict(row, col));
            if (level != null) {
                CellValues.write(csv, fit, colOf[cell], fit.interval(row, col, level));
            }
            csv.label(String.valueOf(known)).endRow();
            unknown += known ? 0 : 1;
        }
        csv.flush();
        if (unknown > 0) {
            List<String> rows =
                    IntStream.range(0, cells.count()).mapToObj(cells::row).toList();
            List<String> cols =
                    IntStream.range(0, cells.count()).mapToObj(cells::col).toList();
            console.warn(UnknownCells.warning(unknown, cells.count(), "cells", rows, cols, fit));
        }
        return ExitCode.OK;
    }
}
