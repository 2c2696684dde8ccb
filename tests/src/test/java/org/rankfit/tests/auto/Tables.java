package org.rankfit.tests.auto;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;

/** Seeded tables of rank 2 around a level of their own for each row, as real series have. */
final class Tables {

    static final double GAP = Double.NaN;

    final double[][] truth;
    final double[][] values;

    private final SplittableRandom random;

    /** The noise is Gaussian, and a fifth of the cells are gaps. */
    Tables(int rows, int cols, double noise, long seed) {
        random = new SplittableRandom(seed);
        truth = new double[rows][cols];
        values = new double[rows][cols];
        double[][] right = new double[cols][];
        Arrays.setAll(right, col -> new double[] {random.nextGaussian(), random.nextGaussian()});
        for (int row = 0; row < rows; row++) {
            double level = 50 + 3 * random.nextGaussian();
            double first = random.nextGaussian();
            double second = random.nextGaussian();
            for (int col = 0; col < cols; col++) {
                truth[row][col] = level + first * right[col][0] + second * right[col][1];
                values[row][col] = random.nextInt(5) == 0 ? GAP : truth[row][col] + noise * random.nextGaussian();
            }
        }
    }

    static Fit fit(double[][] table) {
        return Recovery.builder().threads(1).build().fit(Problem.table(table));
    }

    /** Returns a table with every value changed by a function of its place and itself. */
    static double[][] mapped(double[][] table, CellFunction function) {
        return IntStream.range(0, table.length)
                .mapToObj(row -> IntStream.range(0, table[row].length)
                        .mapToDouble(col -> function.at(row, col, table[row][col]))
                        .toArray())
                .toArray(double[][]::new);
    }

    interface CellFunction {
        double at(int row, int col, double value);
    }

    double gaussian() {
        return random.nextGaussian();
    }

    /** Returns the RMS error in the gaps. */
    double error(Fit fit) {
        return Math.sqrt(overGaps((row, col, exact) -> Math.pow(fit.predict(row, col) - exact, 2)));
    }

    /** Returns the mean over the gaps of a function of the true value. */
    double overGaps(CellFunction function) {
        return Arrays.stream(mapped(
                        truth,
                        (row, col, exact) -> Double.isNaN(values[row][col]) ? function.at(row, col, exact) : GAP))
                .flatMapToDouble(Arrays::stream)
                .filter(value -> !Double.isNaN(value))
                .average()
                .orElseThrow();
    }
}
