package org.rankfit.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rankfit.cli.simulate.Simulation;
import org.rankfit.formats.OutputColumn;
import org.rankfit.formats.Outputs;
import org.rankfit.formats.Privacy;
import org.rankfit.formats.Writers;
import picocli.CommandLine.Option;

/** The files that {@code simulate} writes. */
final class SimulationFiles {

    @Option(
            names = "--data",
            paramLabel = "OUT",
            description =
                    "The measurements: triplets (.csv, .parquet) or a table with gaps (.npy); with --operator, a vector. "
                            + "Required.")
    private @Nullable Path data;

    @Option(
            names = "--operator",
            paramLabel = "OUT.npy",
            description = "Make a sensing problem, and write its matrices.")
    private @Nullable Path operator;

    @Option(names = "--truth", paramLabel = "OUT", description = "Every cell of the true matrix, as triplets or .npy.")
    private @Nullable Path truth;

    boolean sensing() {
        return operator != null;
    }

    void checkPaths() {
        if (data == null) {
            throw new IllegalArgumentException("name a file for the measurements, as in --data data.csv");
        }
        if (operator != null && !isNpy(operator)) {
            throw new IllegalArgumentException("cannot write " + operator + ": sensing matrices need a .npy file");
        }
        Outputs outputs = Outputs.besides().file(operator);
        checkCells(outputs, data);
        if (truth != null) {
            checkCells(outputs, truth);
        }
    }

    private static void checkCells(Outputs outputs, Path file) {
        if (isNpy(file)) {
            outputs.matrix(file);
        } else {
            outputs.rows(file);
        }
    }

    void write(Simulation simulation, double[] values, IntFunction<double[]> trueRow) throws IOException {
        int rows = simulation.leftFactor().length;
        int cols = simulation.rightFactor().length;
        Outputs.checkRoom(truth, rows, cols);
        try (OutputBatch batch = new OutputBatch(Privacy.of())) {
            if (sensing()) {
                double[][] matrices = simulation.matrices();
                batch.write(data, file -> Writers.vector(file, values));
                batch.write(
                        operator, file -> Writers.npy(file, new int[] {matrices.length, rows, cols}, i -> matrices[i]));
            } else {
                batch.write(data, file -> writeCells(file, simulation, values, rows, cols));
            }
            batch.write(truth, file -> writeTruth(file, trueRow, rows, cols));
            batch.commit();
        }
    }

    private static void writeCells(Path file, Simulation simulation, double[] values, int rows, int cols) {
        int[] rowIndex = simulation.rowIndex();
        int[] colIndex = simulation.colIndex();
        if (!isNpy(file)) {
            Writers.rows(file, triplets(rows, cols), out -> {
                for (int i = 0; i < values.length; i++) {
                    out.number(rowIndex[i])
                            .number(colIndex[i])
                            .number(values[i])
                            .endRow();
                }
            });
            return;
        }
        // The cells are in row order, and so are the rows that the writer asks for.
        int[] next = {0};
        Writers.matrix(file, rows, cols, row -> {
            double[] table = new double[cols];
            Arrays.fill(table, Double.NaN);
            for (; next[0] < values.length && rowIndex[next[0]] == row; next[0]++) {
                table[colIndex[next[0]]] = values[next[0]];
            }
            return table;
        });
    }

    /** Text gets triplets, whose ids count from 0 as the data's do; those of a text table would count from 1. */
    private static void writeTruth(Path file, IntFunction<double[]> trueRow, int rows, int cols) {
        if (isNpy(file)) {
            Writers.matrix(file, rows, cols, trueRow);
            return;
        }
        Writers.rows(file, triplets(rows, cols), out -> {
            for (int row = 0; row < rows; row++) {
                double[] values = trueRow.apply(row);
                for (int col = 0; col < cols; col++) {
                    out.number(row).number(col).number(values[col]).endRow();
                }
            }
        });
    }

    private static List<OutputColumn> triplets(int rows, int cols) {
        return List.of(
                OutputColumn.counting("row", rows), OutputColumn.counting("col", cols), OutputColumn.numbers("value"));
    }

    private static boolean isNpy(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".npy");
    }
}
