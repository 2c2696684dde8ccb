package org.rankfit.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import org.rankfit.ColumnKind;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.cli.report.ColumnScales;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import org.rankfit.formats.Writers;

/**
 * A completion problem, from a table or from triplets.
 *
 * @param declared the kinds that the user gave, by column
 */
record CellInput(Measurements cells, Problem problem, Map<Integer, ColumnKind> declared) implements Input {

    static CellInput read(
            Path file, ReadOptions options, ColumnOptions columns, boolean positiveSemidefinite, boolean sharedIds) {
        Measurements cells = Readers.measurements(file, options);
        if (sharedIds) {
            cells = cells.withSharedIds();
            requireSameOrder(file, cells.rowLabels(), cells.colLabels());
        }
        Problem problem = positiveSemidefinite ? cells.problem().asPositiveSemidefinite() : cells.problem();
        Map<Integer, ColumnKind> declared = columns.declaredIn(file, cells);
        for (Map.Entry<Integer, ColumnKind> column : declared.entrySet()) {
            if (cells.levels(column.getKey()).isEmpty()) {
                problem = problem.withColumn(column.getKey(), column.getValue());
            }
        }
        return new CellInput(cells, problem, declared);
    }

    CellInput withWeights(double[] weights) {
        return new CellInput(cells, problem.withWeights(weights), declared);
    }

    /** Two words that were declared binary are fitted as a category, so that their fills are words too. */
    String kindOf(Measurements.Field field, Fit fit) {
        return field.col() < 0
                ? ColumnOptions.LABEL
                : declared.getOrDefault(field.col(), fit.columnKind(field.col()))
                        .toString();
    }

    /** Row i is paired with column i, which would be wrong if the labels pair them otherwise. */
    private static void requireSameOrder(Path file, List<String> rowLabels, List<String> colLabels) {
        if (!rowLabels.equals(colLabels) && new HashSet<>(rowLabels).equals(new HashSet<>(colLabels))) {
            throw new IllegalArgumentException(file + ": its rows and columns have the same labels in different "
                    + "orders; for --psd, sort both alike");
        }
    }

    @Override
    public double[] values() {
        return cells.values();
    }

    @Override
    public String description() {
        return cells.description();
    }

    @Override
    public List<String> warnings() {
        return cells.warnings();
    }

    @Override
    public void writeEstimate(Path file, Fit fit) {
        Writers.estimate(file, cells, rows(fit, fit::predict));
    }

    void writeSparse(Path file, Fit fit) {
        // Levels have no distances, so a category is only wrong or not.
        Writers.numbers(file, cells, row -> {
            double[] sparse = Arrays.copyOf(fit.sparseRow(row), cells.cols());
            Arrays.setAll(sparse, col -> sparse[col] == 0 || cells.levels(col).isEmpty() ? sparse[col] : 1);
            return sparse;
        });
    }

    void writeFilled(Path file, Fit fit) {
        Writers.filled(file, cells, rows(fit, fit::fill));
    }

    void writeCleaned(Path file, Fit fit) {
        BitSet outliers = new BitSet();
        fit.outliers().forEach(outlier -> outliers.set(outlier.measurement()));
        Writers.cleaned(file, cells, outliers, rows(fit, fit::fill));
    }

    /** The fit may have more columns than the data, which only its features name. */
    private IntFunction<double[]> rows(Fit fit, ToDoubleBiFunction<Integer, Integer> cell) {
        ColumnScales scales = new ColumnScales(fit);
        return row -> {
            double[] values = new double[cells.cols()];
            Arrays.setAll(values, col -> scales.canEstimate(col) ? cell.applyAsDouble(row, col) : Double.NaN);
            return values;
        };
    }
}
