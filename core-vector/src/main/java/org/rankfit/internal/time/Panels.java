package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.rankfit.internal.kernels.Workers;

/** Arithmetic on panels, which have an array for each line. A line is one task, so threads change no bit. */
final class Panels {
    private Panels() {}

    static double[][] map(int lines, Workers workers, IntFunction<double[]> line) {
        double[][] panel = new double[lines][];
        workers.run(lines, index -> panel[index] = line.apply(index));
        return panel;
    }

    static double[][] copy(double[][] panel) {
        return withSteps(panel, panel[0].length);
    }

    /** Returns a copy that is cut, or padded with zeros. */
    static double[][] withSteps(double[][] panel, int steps) {
        return Arrays.stream(panel).map(line -> Arrays.copyOf(line, steps)).toArray(double[][]::new);
    }

    static double[][] times(double[][] matrix, double[][] panel, Workers workers) {
        return map(matrix.length, workers, row -> {
            double[] sum = new double[panel[0].length];
            for (int line = 0; line < panel.length; line++) {
                add(matrix[row][line], panel[line], sum);
            }
            return sum;
        });
    }

    /** Returns the mean product of each line of one panel with each of another. */
    static double[][] products(double[][] left, double[][] right, Workers workers) {
        return map(
                left.length,
                workers,
                row -> Arrays.stream(right)
                        .mapToDouble(line -> dot(left[row], line) / line.length)
                        .toArray());
    }

    static void add(double factor, double[] source, double[] target) {
        for (int t = 0; t < target.length; t++) {
            target[t] += factor * source[t];
        }
    }

    static double dot(double[][] left, double[][] right) {
        double sum = 0;
        for (int line = 0; line < left.length; line++) {
            sum += dot(left[line], right[line]);
        }
        return sum;
    }

    /** Four sums, since each addition would wait for the last. */
    static double dot(double[] left, double[] right) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int t = 0;
        for (; t + 3 < left.length; t += 4) {
            a += left[t] * right[t];
            b += left[t + 1] * right[t + 1];
            c += left[t + 2] * right[t + 2];
            d += left[t + 3] * right[t + 3];
        }
        for (; t < left.length; t++) {
            a += left[t] * right[t];
        }
        return a + b + c + d;
    }
}
