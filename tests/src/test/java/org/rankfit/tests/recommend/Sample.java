package org.rankfit.tests.recommend;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;

/** Cells of a made-up matrix. */
final class Sample {
    private final int rows;
    private final int cols;
    private final IntStream.Builder rowIndex = IntStream.builder();
    private final IntStream.Builder colIndex = IntStream.builder();
    private final DoubleStream.Builder values = DoubleStream.builder();

    Sample(int rows, int cols) {
        this.rows = rows;
        this.cols = cols;
    }

    /** Takes the cells that are not NaN. */
    static Problem of(double[][] matrix) {
        Sample sample = new Sample(matrix.length, matrix[0].length);
        for (int row = 0; row < matrix.length; row++) {
            for (int col = 0; col < matrix[row].length; col++) {
                if (!Double.isNaN(matrix[row][col])) {
                    sample.add(row, col, matrix[row][col]);
                }
            }
        }
        return sample.problem();
    }

    static double[][] matrix(int rows, int cols, ToDoubleBiFunction<Integer, Integer> cell) {
        double[][] matrix = new double[rows][cols];
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) {
                matrix[row][col] = cell.applyAsDouble(row, col);
            }
        }
        return matrix;
    }

    static double[][] product(double[][] left, double[][] right) {
        return matrix(
                left.length,
                right.length,
                (row, col) -> IntStream.range(0, left[0].length)
                        .mapToDouble(c -> left[row][c] * right[col][c])
                        .sum());
    }

    /** Returns the root mean square error over all rows and a range of columns. */
    static double error(Fit fit, double[][] truth, int fromCol, int toCol) {
        double sum = 0;
        for (int row = 0; row < truth.length; row++) {
            for (int col = fromCol; col < toCol; col++) {
                sum += Math.pow(fit.predict("" + row, "" + col) - truth[row][col], 2);
            }
        }
        return Math.sqrt(sum / truth.length / (toCol - fromCol));
    }

    static List<String> ids(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    static Fit fit(Problem problem) {
        return Recovery.builder().threads(1).build().fit(problem);
    }

    static Fit reloaded(Fit fit, Path folder) throws IOException {
        fit.save(folder.resolve("model.npz"));
        return Fit.load(folder.resolve("model.npz"));
    }

    void add(int row, int col, double value) {
        rowIndex.add(row);
        colIndex.add(col);
        values.add(value);
    }

    Problem problem() {
        return Problem.completion(
                rows,
                cols,
                rowIndex.build().toArray(),
                colIndex.build().toArray(),
                values.build().toArray());
    }
}
