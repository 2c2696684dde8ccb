package org.rankfit.cli.page;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One series of a {@link TimeChart}, in the order of time.
 *
 * @param values NaN at each gap
 * @param flagged the places of the outliers among the values
 * @param fills is asked at each gap and each outlier
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Trace(String name, double[] values, BitSet flagged, IntFunction<Fill> fills) {

    /** An estimate, and the ends of its band. */
    public record Fill(double value, double lower, double upper) {}

    /** So many values, or changes, show their usual size. */
    private static final int SAMPLE = 256;

    /** Rounds the series so finely that a small change between two neighbours is at least so many quanta. */
    Map<String, ?> description(double quantaPerChange) {
        double quantum = Packed.decimalBelow(smallChange() / quantaPerChange);
        List<Fill> estimates = IntStream.range(0, values.length)
                .filter(i -> Double.isNaN(values[i]) || flagged.get(i))
                .mapToObj(fills)
                .toList();
        double[] centres = estimates.stream()
                .mapToDouble(fill -> rounded(fill.value, quantum))
                .toArray();
        // A band's reach changes less than its ends do, so it packs smaller.
        double[] below = new double[centres.length];
        double[] above = new double[centres.length];
        Arrays.setAll(below, i -> centres[i] - estimates.get(i).lower);
        Arrays.setAll(above, i -> estimates.get(i).upper - centres[i]);
        Packed packed = new Packed()
                .add(values, quantum)
                .add(flagged.stream().asDoubleStream().toArray(), 1)
                .add(centres, quantum)
                .add(below, quantum)
                .add(above, quantum);
        boolean isExact = Arrays.stream(values)
                .noneMatch(value -> Math.abs(rounded(value, quantum) - value) > 4 * Math.ulp(value));
        return Map.of("roundedTo", isExact ? 0 : quantum, "packed", packed.base64());
    }

    int gaps() {
        return (int) Arrays.stream(values).filter(Double::isNaN).count();
    }

    /**
     * Neither a spike nor a trend may coarsen the rounding, so it follows the changes between sound neighbours. A series
     * that seldom changes, or only by leaps, still keeps the first digits of its values.
     */
    private double smallChange() {
        double[] sound = IntStream.range(0, values.length)
                .filter(i -> !Double.isNaN(values[i]) && !flagged.get(i))
                .mapToDouble(i -> values[i])
                .toArray();
        double[] changes = new double[Math.max(0, sound.length - 1)];
        Arrays.setAll(changes, i -> sound[i + 1] - sound[i]);
        double small = Math.min(lowerQuartile(changes), lowerQuartile(sound) / 10);
        return Double.isFinite(small) ? small : 1;
    }

    /** Of the sizes that are not zero. It is infinite if there are none. */
    private static double lowerQuartile(double[] numbers) {
        double[] sizes =
                Arrays.stream(numbers).map(Math::abs).filter(size -> size > 0).toArray();
        int count = Math.min(sizes.length, SAMPLE);
        return IntStream.range(0, count)
                .mapToDouble(i -> sizes[(int) ((long) i * sizes.length / count)])
                .sorted()
                .skip(count / 4)
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private static double rounded(double value, double quantum) {
        double multiple = Math.rint(value / quantum) * quantum;
        return Double.isFinite(multiple) ? multiple : value;
    }
}
