package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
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
            addAll(line -> matrix[row][line], panel, 0, panel.length, sum);
            return sum;
        });
    }

    /** Adds a range of lines to a target, each times its factor. Four go at once, since the time is that of the passes. */
    static void addAll(IntToDoubleFunction factor, double[][] lines, int from, int to, double[] target) {
        int line = from;
        for (; line + 3 < to; line += 4) {
            double a = factor.applyAsDouble(line);
            double b = factor.applyAsDouble(line + 1);
            double c = factor.applyAsDouble(line + 2);
            double d = factor.applyAsDouble(line + 3);
            addFour(a, lines[line], b, lines[line + 1], c, lines[line + 2], d, lines[line + 3], target);
        }
        for (; line < to; line++) {
            add(factor.applyAsDouble(line), lines[line], target);
        }
    }

    /** Returns the mean product of each line of one panel with each of another. */
    static double[][] products(double[][] left, double[][] right, Machine machine) {
        return map(
                left.length,
                machine.workers(),
                row -> Arrays.stream(right)
                        .mapToDouble(line -> machine.dot(left[row], line) / line.length)
                        .toArray());
    }

    static void add(double factor, double[] source, double[] target) {
        for (int t = 0; t < target.length; t++) {
            target[t] += factor * source[t];
        }
    }

    static void addProducts(double[] left, double[] right, double[] target) {
        for (int t = 0; t < target.length; t++) {
            target[t] += left[t] * right[t];
        }
    }

    static double dot(double[][] left, double[][] right, Machine machine) {
        double[] sums = new double[left.length];
        machine.workers().run(left.length, line -> sums[line] = machine.dot(left[line], right[line]));
        return Sizes.sum(sums, 0, sums.length);
    }

    private static void addFour(
            double a, double[] w, double b, double[] x, double c, double[] y, double d, double[] z, double[] target) {
        for (int t = 0; t < target.length; t++) {
            target[t] += (a * w[t] + b * x[t]) + (c * y[t] + d * z[t]);
        }
    }
}
