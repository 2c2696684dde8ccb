package org.rankfit.internal.neighbours;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.rankfit.internal.kernels.Machine;

/**
 * Corrects a linear model's fills by what similar rows say of its errors. It holds a sample of the table's rows, is
 * immutable, and may be used from any number of threads.
 */
public final class Neighbours {

    private static final int BLEND_LENGTH = 3;

    private final int[] group;
    private final int[][] members;
    private final Donors donors;
    private final Metric[] metrics;
    private final Blend[] blends;

    /** Takes over a metric and a blend for each group, in the order of {@link #members}. */
    Neighbours(int[] group, Donors donors, Metric[] metrics, Blend[] blends) {
        this.group = group;
        this.members = members(group);
        this.donors = donors;
        this.metrics = metrics;
        this.blends = blends;
    }

    /**
     * Learns from a table, and returns nothing if the left-out errors show no clear gain.
     *
     * @param values the table, row-major, with each column standardised and NaN at the gaps
     * @param linear the linear model's finite estimates on the same scale; at a measured cell, the estimate had the
     *     cell been left out together with the rest of its group
     * @param group a number for each column. Columns that share one are a category's indicators, which are measured or
     *     missing together
     */
    public static Optional<Neighbours> learn(
            double[] values, double[] linear, int[] group, Machine machine, long seed) {
        require(
                group.length > 0 && values.length % group.length == 0 && linear.length == values.length,
                "values and linear must hold the same number of whole rows");
        for (int i = 0; i < linear.length; i++) {
            if (!Double.isFinite(linear[i])) {
                throw new IllegalArgumentException(
                        "linear is not finite in row " + i / group.length + ", column " + i % group.length);
            }
        }
        return Training.run(values, linear, group, machine.workers(), seed);
    }

    public int cols() {
        return group.length;
    }

    /**
     * Returns what to add to the linear estimates at a row's gaps, and zero at its measured cells. The row may be old
     * or new. {@code rowLinear} is read only at the gaps.
     */
    public double[] corrections(double[] rowValues, double[] rowLinear) {
        require(rowValues.length == cols() && rowLinear.length == cols(), "a row must have a cell for each column");
        double[] corrections = new double[cols()];
        if (!LocalFit.suits(rowValues, 0, cols())) {
            return corrections;
        }
        for (int g = 0; g < members.length; g++) {
            int[] targets = members[g];
            if (blends[g].moves() && Double.isNaN(rowValues[targets[0]])) {
                LocalFit fit = new LocalFit(donors, targets, metrics[g], rowValues, -1);
                for (int t = 0; t < targets.length; t++) {
                    corrections[targets[t]] = blends[g].correction(fit, t, rowLinear[targets[t]]);
                }
            }
        }
        return corrections;
    }

    /**
     * Returns, for each column, the root mean square of its left-out errors with the corrections over that without
     * them. It is 1 for a column that is left alone, and the columns of a group share it.
     */
    public double[] errorFactors() {
        double[] factors = new double[cols()];
        for (int g = 0; g < members.length; g++) {
            for (int col : members[g]) {
                factors[col] = blends[g].errorFactor();
            }
        }
        return factors;
    }

    /**
     * Returns the model as flat arrays: {@code group} for each column; the donors' {@code values} and {@code doubts},
     * column after column; and {@code metrics} and {@code blends}, group after group in the order of their first
     * columns.
     */
    public Map<String, double[]> toArrays() {
        int width = Metric.FIRST_WEIGHT + cols();
        double[] logs = new double[members.length * width];
        double[] shares = new double[members.length * BLEND_LENGTH];
        for (int g = 0; g < members.length; g++) {
            double[] blend = {blends[g].bendShare(), blends[g].planeShare(), blends[g].errorFactor()};
            System.arraycopy(blend, 0, shares, g * BLEND_LENGTH, BLEND_LENGTH);
            System.arraycopy(metrics[g].logs(), 0, logs, g * width, width);
        }
        Map<String, double[]> arrays = new LinkedHashMap<>();
        arrays.put("group", Arrays.stream(group).asDoubleStream().toArray());
        arrays.put("values", flat(donors.values));
        arrays.put("doubts", flat(donors.doubts));
        arrays.put("metrics", logs);
        arrays.put("blends", shares);
        return arrays;
    }

    /** Rebuilds a model from {@link #toArrays}, or throws {@link IllegalArgumentException} naming the faulty array. */
    public static Neighbours fromArrays(Map<String, double[]> arrays) {
        double[] numbers = array(arrays, "group", Integer.MIN_VALUE, Integer.MAX_VALUE);
        double[] values = array(arrays, "values", -LocalFit.FARTHEST, LocalFit.FARTHEST);
        double[] doubts = array(arrays, "doubts", 0, Donors.MOST_DOUBT);
        double[] logs = array(arrays, "metrics", Metric.LEAST_LOG, Metric.MOST_LOG);
        double[] shares = array(arrays, "blends", 0, 1);
        int cols = numbers.length;
        int width = Metric.FIRST_WEIGHT + cols;
        require(Arrays.stream(numbers).allMatch(x -> x == Math.rint(x)), "'group' must hold whole numbers");
        int[] group = Arrays.stream(numbers).mapToInt(x -> (int) x).toArray();
        int[][] members = members(group);
        require(values.length % cols == 0, "'values' must hold whole columns");
        require(doubts.length == values.length, "'doubts' must be as long as 'values'");
        require(logs.length == (long) members.length * width, "'metrics' must hold one metric for each group");
        require(shares.length == members.length * BLEND_LENGTH, "'blends' must hold one blend for each group");
        Donors donors = new Donors(columns(values, cols), columns(doubts, cols));
        Metric[] metrics = new Metric[members.length];
        Blend[] blends = new Blend[members.length];
        for (int g = 0; g < members.length; g++) {
            int at = g * BLEND_LENGTH;
            metrics[g] = new Metric(Arrays.copyOfRange(logs, g * width, (g + 1) * width));
            blends[g] = new Blend(shares[at], shares[at + 1], shares[at + 2]);
            require(
                    !blends[g].moves() || donors.rowsWhere(members[g][0], true).length >= Donors.NEAREST,
                    "'doubts' marks too few measured cells in a column that is corrected");
        }
        return new Neighbours(group, donors, metrics, blends);
    }

    /** Returns the columns of each group in ascending order, and the groups in the order of their first columns. */
    static int[][] members(int[] group) {
        Map<Integer, int[]> members = new LinkedHashMap<>();
        for (int col = 0; col < group.length; col++) {
            int[] before = members.getOrDefault(group[col], new int[0]);
            int[] after = Arrays.copyOf(before, before.length + 1);
            after[before.length] = col;
            members.put(group[col], after);
        }
        return members.values().toArray(new int[0][]);
    }

    private static double[] array(Map<String, double[]> arrays, String name, double least, double most) {
        double[] array = arrays.getOrDefault(name, new double[0]);
        require(array.length > 0, "'" + name + "' is missing or empty");
        for (int i = 0; i < array.length; i++) {
            if (!(array[i] >= least && array[i] <= most)) {
                throw new IllegalArgumentException("'" + name + "' is out of range at index " + i + ": " + array[i]);
            }
        }
        return array;
    }

    private static double[] flat(float[][] columns) {
        int rows = columns[0].length;
        double[] flat = new double[columns.length * rows];
        Arrays.setAll(flat, i -> columns[i / rows][i % rows]);
        return flat;
    }

    private static float[][] columns(double[] flat, int cols) {
        int rows = flat.length / cols;
        float[][] columns = new float[cols][rows];
        for (int i = 0; i < flat.length; i++) {
            columns[i / rows][i % rows] = (float) flat[i];
        }
        return columns;
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
