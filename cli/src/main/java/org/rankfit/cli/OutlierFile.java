package org.rankfit.cli;

import java.nio.file.Path;
import java.util.List;
import org.rankfit.Fit;
import org.rankfit.Outlier;
import org.rankfit.formats.OutputColumn;
import org.rankfit.formats.Writers;

/** Writes {@code --outliers}. A sensing measurement has no cell, so its number stands for the row. */
final class OutlierFile {

    private OutlierFile() {}

    static void write(Path file, Fit fit) {
        List<String> rowLabels = fit.rowLabels();
        List<String> colLabels = fit.colLabels();
        List<OutputColumn> columns = List.of(
                new OutputColumn("row", rowLabels),
                new OutputColumn("col", colLabels),
                OutputColumn.numbers("value"),
                OutputColumn.numbers("expected"),
                OutputColumn.numbers("score"));
        Writers.rows(file, columns, out -> {
            for (Outlier outlier : fit.outliers()) {
                if (outlier.row() < 0) {
                    out.number(outlier.measurement()).label("");
                } else {
                    out.label(rowLabels.get(outlier.row())).label(colLabels.get(outlier.col()));
                }
                out.number(outlier.value())
                        .number(outlier.expected())
                        .number(outlier.score())
                        .endRow();
            }
        });
    }
}
