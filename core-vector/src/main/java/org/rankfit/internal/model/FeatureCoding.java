package org.rankfit.internal.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Heap;

/** Turns columns of numbers and of categories into a {@link FeatureTable}. */
public final class FeatureCoding {
    /** The regression decomposes a square matrix of this size at most, with the levels, in a few seconds. */
    public static final int MOST_NUMBERS = 1024;

    /** Only the commonest levels of all the categories together get a column. */
    private static final int MOST_LEVELS = 256;

    /** A level of one id, as a title is, says nothing of any other. */
    private static final int FEWEST_USES = 2;

    /** A number further out than so many standard deviations counts as that far, so one slip cannot flatten the rest. */
    private static final double REACH = 5;

    /** A number's effect may bend at up to so many points, and all the numbers together at so many. */
    private static final int MOST_KNOTS = 6;

    private static final int ALL_KNOTS = 24;

    private FeatureCoding() {}

    /** NaN is a gap among numbers, and empty text among levels. Text with bars in it is several levels at once. */
    public static FeatureTable of(List<String> ids, List<double[]> numbers, List<List<String>> categories) {
        List<int[]> levels = new ArrayList<>();
        for (double[] column : numbers) {
            levels.add(IntStream.range(0, column.length)
                    .filter(id -> Double.isNaN(column[id]))
                    .toArray());
        }
        categories.forEach(column -> levels.addAll(usesOfLevels(column)));
        List<int[]> kept = levels.stream()
                .filter(uses -> uses.length >= FEWEST_USES && uses.length < ids.size())
                .sorted(Comparator.comparingInt(uses -> -uses.length))
                .limit(MOST_LEVELS)
                .toList();
        List<double[]> columns =
                withCurves(numbers.stream().map(FeatureCoding::standardised).toList());
        int width = Math.max(columns.size() + kept.size(), 1);
        // A regression holds two more copies.
        Heap.require(3.0 * Double.BYTES * width * ids.size(), "the features of " + Figures.count(ids.size(), "id"));
        Factor values = Factor.zeros(ids.size(), width);
        for (int c = 0; c < columns.size(); c++) {
            Factor.of(columns.get(c), ids.size(), 1).copyColumns(0, 1, values, c);
        }
        for (int c = 0; c < kept.size(); c++) {
            for (int id : kept.get(c)) {
                values.set(id, columns.size() + c, 1);
            }
        }
        double[] means = values.columnMeans();
        Arrays.setAll(values.values(), at -> values.values()[at] - means[at % width]);
        return new FeatureTable(ids, values);
    }

    /** Adds the hat functions of a linear spline for each number of many values, so that its effect need not be straight. */
    private static List<double[]> withCurves(List<double[]> numbers) {
        List<double[]> varied = numbers.stream()
                .filter(column -> Arrays.stream(column)
                        .distinct()
                        .skip(MOST_KNOTS)
                        .findAny()
                        .isPresent())
                .toList();
        int knots = Math.min(ALL_KNOTS / Math.max(varied.size(), 1), MOST_KNOTS);
        List<double[]> columns = new ArrayList<>(numbers);
        // Two hats make only a straight line.
        for (double[] column : knots > 2 ? varied : List.<double[]>of()) {
            double lowest = Arrays.stream(column).min().orElseThrow();
            double step = (Arrays.stream(column).max().orElseThrow() - lowest) / (knots - 1);
            for (int knot = 0; knot < knots; knot++) {
                double peak = lowest + knot * step;
                columns.add(Arrays.stream(column)
                        .map(value -> Math.max(1 - Math.abs(value - peak) / step, 0))
                        .toArray());
            }
        }
        return columns;
    }

    private static List<int[]> usesOfLevels(List<String> column) {
        Map<String, IntStream.Builder> uses = new TreeMap<>();
        for (int id = 0; id < column.size(); id++) {
            for (String level : column.get(id).split("\\|", -1)) {
                if (!level.isBlank()) {
                    uses.computeIfAbsent(level.strip(), name -> IntStream.builder())
                            .add(id);
                }
            }
        }
        return uses.values().stream()
                .map(ids -> ids.build().distinct().toArray())
                .toList();
    }

    /**
     * Two values become 0 and 1, as a level is. Others are divided by two standard deviations, which makes them
     * comparable with those (Gelman, 2008). A gap gets the mean.
     */
    private static double[] standardised(double[] column) {
        double[] known = Arrays.stream(column)
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
        if (known.length == 0 || known[0] == known[known.length - 1]) {
            return new double[column.length];
        }
        double lowest = known[0];
        double highest = known[known.length - 1];
        boolean isBinary = Arrays.stream(known).allMatch(value -> value == lowest || value == highest);
        double middle = known[known.length / 2];
        double[] deviations =
                Arrays.stream(column).map(value -> value / 2 - middle / 2).toArray();
        double[] sizes =
                Arrays.stream(deviations).filter(value -> Math.abs(value) > 0).toArray();
        double reach = REACH * Sizes.mad(sizes);
        Arrays.setAll(deviations, id -> Sizes.clip(deviations[id] / reach, 1));
        double[] clipped =
                Arrays.stream(deviations).filter(value -> !Double.isNaN(value)).toArray();
        double mean = Sizes.mean(clipped);
        double unit = isBinary
                ? Sizes.max(clipped)
                : 2
                        * Sizes.rms(Arrays.stream(clipped)
                                .map(value -> value - mean)
                                .toArray());
        return Arrays.stream(deviations)
                .map(value -> Double.isNaN(value) ? 0 : (value - mean) / unit)
                .toArray();
    }
}
