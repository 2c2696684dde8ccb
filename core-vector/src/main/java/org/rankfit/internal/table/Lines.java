package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Sorts values into their rows or columns. */
final class Lines {
    private Lines() {}

    /** Returns up to so many values of each line, taken evenly. A line whose count is given as 0 gets none. */
    static double[][] split(double[] values, int[] counts, IntUnaryOperator lineOf, int most) {
        double[][] lines = new double[counts.length][];
        Arrays.setAll(lines, line -> new double[Math.min(counts[line], most)]);
        int[] filled = new int[counts.length];
        int[] credit = new int[counts.length];
        for (int cell = 0; cell < values.length; cell++) {
            int line = lineOf.applyAsInt(cell);
            credit[line] += lines[line].length;
            if (credit[line] >= counts[line] && counts[line] > 0) {
                credit[line] -= counts[line];
                lines[line][filled[line]++] = values[cell];
            }
        }
        return lines;
    }
}
