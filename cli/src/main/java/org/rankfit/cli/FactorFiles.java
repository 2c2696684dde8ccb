package org.rankfit.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.formats.OutputColumn;
import org.rankfit.formats.Writers;

/**
 * Writes {@code --factors}, so that an entry is the dot product of its row's and its column's factors, plus both offsets.
 *
 * <p>A model with offsets has the rows [u, offset, scale] and the columns [v, scale, offset], so each side's offset is
 * multiplied by the other's scale. Where that scale varies, the pair is written as one more factor.
 */
final class FactorFiles {

    private static final String ROWS = "rows.csv";
    private static final String COLS = "cols.csv";
    static final List<String> NAMES = List.of(ROWS, COLS);

    /** Scales that differ by this share differ by rounding. */
    private static final double ROUNDING = 1e-12;

    private final Fit fit;
    private final double[][] left;
    private final List<String> colIds = new ArrayList<>();
    private final List<double[]> right = new ArrayList<>();
    /** The model's columns that are written as factors. */
    private final int[] factors;

    FactorFiles(Fit fit) {
        this.fit = fit;
        left = fit.leftFactor();
        double[][] ofCols = fit.rightFactor();
        for (int col = 0; col < fit.cols(); col++) {
            String id = fit.colLabels().get(col);
            List<String> levels = fit.levels(col);
            colIds.addAll(
                    levels.isEmpty()
                            ? List.of(id)
                            : levels.stream().map(level -> id + "=" + level).toList());
            right.addAll(levels.isEmpty() ? List.of(ofCols[col]) : List.of(fit.levelFactors(col)));
        }
        factors = IntStream.range(0, left[0].length)
                .filter(c -> c < fit.rank() || varies(c == fit.rank() ? right : Arrays.asList(left), c))
                .toArray();
    }

    void write(OutputBatch batch, Path folder) throws IOException {
        write(batch, folder, fit.rowLabels(), row -> left[row]);
    }

    /** Writes these rows of the left factor in place of the fit's own. */
    void write(OutputBatch batch, Path folder, List<String> rowIds, IntFunction<double[]> rows) throws IOException {
        batch.folder(folder);
        batch.write(folder.resolve(ROWS), file -> write(file, rowIds, rows, fit.rank(), right.get(0)));
        batch.write(folder.resolve(COLS), file -> write(file, colIds, right::get, fit.rank() + 1, left[0]));
    }

    /** Takes the model's column of this side's offset, and any row of the other side. */
    private void write(Path file, List<String> ids, IntFunction<double[]> rows, int offset, double[] other) {
        boolean hasOffset = offset < other.length && Arrays.binarySearch(factors, offset) < 0;
        List<OutputColumn> columns = new ArrayList<>(List.of(new OutputColumn("id", ids)));
        IntStream.rangeClosed(1, factors.length).forEach(c -> columns.add(OutputColumn.numbers("factor" + c)));
        columns.add(OutputColumn.numbers("offset"));
        Writers.rows(file, columns, out -> {
            for (int i = 0; i < ids.size(); i++) {
                double[] row = rows.apply(i);
                out.label(ids.get(i));
                Arrays.stream(factors).forEach(c -> out.number(row[c]));
                out.number(hasOffset ? row[offset] * other[offset] : 0).endRow();
            }
        });
    }

    private static boolean varies(List<double[]> rows, int column) {
        double first = rows.get(0)[column];
        return rows.stream().anyMatch(row -> Math.abs(row[column] - first) > ROUNDING * Math.abs(first));
    }
}
