package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Kind;

/**
 * What the values of a column, or of a whole matrix, say of their kind and their limits.
 *
 * @param sample some of the values, in rising order
 * @param lowest the least of all the values, and {@code highest} the greatest
 */
@SuppressWarnings("ArrayRecordComponent")
record Profile(int count, double[] sample, double lowest, double highest, boolean isWhole, boolean hasZero) {
    /** Fewer values than this show no kind and no limit. */
    private static final int FEWEST = 8;

    private static final int SAMPLE = 4096;

    /** A rating scale has at most so many steps, as 0 to 10 in halves does. */
    private static final int MOST_STEPS = 21;

    /** Values that reach this share of 1 or of 100, and never pass it, are shares or percentages. */
    private static final double NEAR_FULL = 0.9;

    /** An extreme that holds so many values, and this share of them, is where values pile up against a limit. */
    private static final int PILE = 3;

    private static final double PILE_SHARE = 0.02;

    /** So large a pile is no noise of any density. */
    private static final double LUMP = 0.3;

    /** Beyond this, numbers are whole for want of digits. */
    private static final double LARGEST_COUNT = 1e9;

    /** Logs are tried where the middle nine tenths of the values span this factor. */
    private static final double WIDE = 8;

    /** Returns a profile for each group of the values. */
    static Profile[] of(double[] values, int[] counts, IntUnaryOperator groupOf) {
        double[][] samples = Lines.split(values, counts, groupOf, SAMPLE);
        double[] lowest = new double[counts.length];
        double[] highest = new double[counts.length];
        boolean[] fractional = new boolean[counts.length];
        boolean[] zero = new boolean[counts.length];
        Arrays.fill(lowest, Double.POSITIVE_INFINITY);
        Arrays.fill(highest, Double.NEGATIVE_INFINITY);
        for (int cell = 0; cell < values.length; cell++) {
            int group = groupOf.applyAsInt(cell);
            double value = values[cell];
            if (value < lowest[group] || value > highest[group]) {
                lowest[group] = Math.min(lowest[group], value);
                highest[group] = Math.max(highest[group], value);
            }
            fractional[group] |= value != Math.rint(value);
            zero[group] |= value == 0;
        }
        Profile[] profiles = new Profile[counts.length];
        for (int group = 0; group < counts.length; group++) {
            Arrays.sort(samples[group]);
            profiles[group] = new Profile(
                    counts[group], samples[group], lowest[group], highest[group], !fractional[group], zero[group]);
        }
        return profiles;
    }

    /** Takes these values for a sample of more. */
    Profile within(MatrixPlan.Extremes all) {
        int size = (int) Math.min(all.count(), Integer.MAX_VALUE);
        return new Profile(size, sample, all.lowest(), all.highest(), all.isWhole(), all.hasZero());
    }

    /** Returns whether the values are 0 and 1, or −1 and 1. */
    boolean isBinary() {
        return isWhole && highest == 1 && (lowest == 0 || (lowest == -1 && !hasZero));
    }

    /** Returns whether binary values are too often 1 for counts that never reach 2. */
    boolean isPlainlyBinary() {
        double ones = share(1);
        return isBinary() && (lowest < 0 || count * ones * ones / 2 >= PILE);
    }

    boolean isTelling() {
        return count >= FEWEST;
    }

    boolean isNatural() {
        return isWhole && lowest >= 0 && highest <= LARGEST_COUNT;
    }

    /** Returns whether the values could be counts of rare things: whole, often near zero, and with a tail above. */
    boolean mayCount() {
        return isTelling()
                && isNatural()
                && highest > 1
                && lowest <= 1
                && quantile(0.1) <= 2
                && skew(value -> value) > 0;
    }

    /** Returns whether they are counts beyond doubt: mostly zeros, and then mostly small. */
    boolean isSparseCount() {
        return mayCount() && share(0) >= 0.5 && share(1) >= (1 - share(0)) / 5;
    }

    /** Returns whether the values span so much that their noise may be in proportion to them. */
    boolean mayBeLogs() {
        return isTelling()
                && lowest > 0
                && quantile(0.95) >= WIDE * quantile(0.05)
                && Math.abs(skew(StrictMath::log)) < skew(value -> value);
    }

    /** Returns whether much of the mass lies at one end, as dry days do among rainfall, with a spread beyond it. */
    boolean isLumpy() {
        double lump = Math.max(share(lowest), share(highest));
        return lump >= LUMP && steps().length > MOST_STEPS;
    }

    /** Returns whether the values are the steps of one short scale, which leaves no room for a gross error. */
    boolean isLattice() {
        return step() > 0 && highest - lowest < MOST_STEPS * step();
    }

    /** Returns the distance between neighbouring values if they are few, as ratings are, and otherwise 0. */
    double step() {
        double[] steps = steps();
        return steps.length < 2 || steps.length > MOST_STEPS || sample.length < PILE * steps.length
                ? 0
                : Sizes.median(IntStream.range(1, steps.length)
                        .mapToDouble(i -> steps[i] - steps[i - 1])
                        .toArray());
    }

    /** Returns a column of some kind, within the limits that the values plainly have. Their range alone is none. */
    Column as(Kind kind) {
        if (kind == Kind.BINARY) {
            return new Column(kind, lowest < 0 ? -1 : 0, 1, List.of());
        }
        if (!isTelling() || kind == Kind.COUNT) {
            return Column.of(kind);
        }
        double full = Math.max(highest, -lowest) <= 1 ? 1 : 100;
        boolean isShare =
                highest <= full && lowest >= (full == 1 ? -1 : 0) && Math.max(highest, -lowest) >= NEAR_FULL * full;
        double low = isLimit(lowest) ? lowest : lowest >= 0 ? 0 : isShare ? -1 : Double.NEGATIVE_INFINITY;
        double high = isLimit(highest) ? highest : isShare ? full : highest <= 0 ? 0 : Double.POSITIVE_INFINITY;
        return new Column(kind, low, high, List.of());
    }

    /** The ends of a rating scale are limits even if they are seldom used. */
    private boolean isLimit(double extreme) {
        double share = share(extreme);
        return (share >= PILE_SHARE && share * count >= PILE) || (isScale() && step() > 0);
    }

    private boolean isScale() {
        return lowest >= 0 && lowest <= 1 && (highest == 5 || highest == 7 || highest == 10);
    }

    private double[] steps() {
        return IntStream.range(0, sample.length)
                .filter(i -> i == 0 || sample[i] != sample[i - 1])
                .limit(MOST_STEPS + 1)
                .mapToDouble(i -> sample[i])
                .toArray();
    }

    private double share(double value) {
        int equal = 0;
        for (double each : sample) {
            equal += each == value ? 1 : 0;
        }
        return (double) equal / sample.length;
    }

    private double quantile(double level) {
        return sample[(int) (level * sample.length)];
    }

    /** Returns how much further the values reach above their median than below it, from −1 to 1. */
    private double skew(DoubleUnaryOperator scale) {
        double low = scale.applyAsDouble(quantile(0.05));
        double middle = scale.applyAsDouble(quantile(0.5));
        double high = scale.applyAsDouble(Math.max(quantile(0.95), quantile(0.5) == lowest ? highest : lowest));
        return high > low ? (high / 2 + low / 2 - middle) / (high / 2 - low / 2) : 0;
    }
}
