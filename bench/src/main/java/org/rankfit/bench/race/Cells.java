package org.rankfit.bench.race;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.Problem;

/** Some cells of a matrix, in random order. */
@SuppressWarnings("ArrayRecordComponent")
public record Cells(int rows, int cols, int[] row, int[] col, double[] value) {

    Cells range(int from, int to) {
        return new Cells(
                rows,
                cols,
                Arrays.copyOfRange(row, from, to),
                Arrays.copyOfRange(col, from, to),
                Arrays.copyOfRange(value, from, to));
    }

    public Problem problem() {
        return Problem.completion(rows, cols, row, col, value);
    }

    public double rmse(Fit fit) {
        return rmse(k -> fit.predict(row[k], col[k]));
    }

    /** Takes the prediction of each cell, by its number. */
    double rmse(IntToDoubleFunction prediction) {
        return Math.sqrt(IntStream.range(0, value.length)
                .mapToDouble(k -> Math.pow(prediction.applyAsDouble(k) - value[k], 2))
                .average()
                .orElseThrow());
    }

    Path write(Path file, String header, char separator) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(header);
            for (int k = 0; k < value.length; k++) {
                out.write(Integer.toString(row[k]) + separator + col[k] + separator + value[k] + "\n");
            }
        }
        return file;
    }
}
