package org.rankfit.cli;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import org.rankfit.formats.Writers;

/** A completion problem, from a table or from triplets. */
record CellInput(Measurements cells, Problem problem) implements Input {

    static CellInput read(Path file, ReadOptions options, boolean positiveSemidefinite, boolean sharedIds) {
        Measurements cells = Readers.measurements(file, options);
        if (sharedIds) {
            cells = cells.withSharedIds();
            requireSameOrder(file, cells.rowLabels(), cells.colLabels());
        }
        Problem problem = Problem.completion(
                        cells.rows(), cells.cols(), cells.rowIndex(), cells.colIndex(), cells.values())
                .withLabels(cells.rowLabels(), cells.colLabels());
        return new CellInput(cells, positiveSemidefinite ? problem.asPositiveSemidefinite() : problem);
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
        Writers.estimate(file, cells, fit::predictRow);
    }

    void writeSparse(Path file, Fit fit) {
        Writers.numbers(file, cells, fit::sparseRow);
    }

    void writeFilled(Path file, Fit fit) {
        Writers.filled(file, cells, fit::predictRow);
    }
}
