package org.rankfit.cli;

import java.nio.file.Path;
import java.util.List;
import org.rankfit.Fit;
import org.rankfit.Outlier;
import org.rankfit.formats.Writers;

/** Writes {@code --outliers}. A sensing measurement has no cell, so its number stands for the row. */
final class OutlierFile {

    private OutlierFile() {}

    static void write(Path file, Fit fit) {
        List<String> rowLabels = fit.rowLabels();
        List<String> colLabels = fit.colLabels();
        Writers.csv(file, csv -> {
            csv.header("row", "col", "value", "expected", "score");
            for (Outlier outlier : fit.outliers()) {
                if (outlier.row() < 0) {
                    csv.number(outlier.measurement()).label("");
                } else {
                    csv.label(rowLabels.get(outlier.row())).label(colLabels.get(outlier.col()));
                }
                csv.number(outlier.value())
                        .number(outlier.expected())
                        .number(outlier.score())
                        .endRow();
            }
        });
    }
}
