package org.rankfit.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.function.ToIntFunction;
import org.rankfit.Fit;
import org.rankfit.Outlier;
import org.rankfit.formats.OutputColumn;
import org.rankfit.formats.Writers;

/** Writes {@code --outliers}. A sensing measurement has no cell, so its number stands for the row. */
final class OutlierFile {

    private OutlierFile() {}

    static void write(Path file, Fit fit) {
        write(file, fit, fit.rowLabels(), fit.outliers(), Outlier::row);
    }

    /** Writes outliers in the fit's columns, but perhaps in other rows. */
    static void write(
            Path file, Fit fit, List<String> rowLabels, List<Outlier> outliers, ToIntFunction<Outlier> rowOf) {
        List<String> colLabels = fit.colLabels();
        List<OutputColumn> columns = List.of(
                new OutputColumn("row", rowLabels),
                new OutputColumn("col", colLabels),
                CellValues.column("value", fit),
                CellValues.column("expected", fit),
                OutputColumn.numbers("score"));
        Writers.rows(file, columns, out -> {
            for (Outlier outlier : outliers) {
                if (outlier.row() < 0) {
                    out.number(outlier.measurement()).label("");
                } else {
                    out.label(rowLabels.get(rowOf.applyAsInt(outlier))).label(colLabels.get(outlier.col()));
                }
                CellValues.write(out, fit, outlier.col(), outlier.value());
                CellValues.write(out, fit, outlier.col(), outlier.expected());
                out.number(outlier.score()).endRow();
            }
        });
    }
}
