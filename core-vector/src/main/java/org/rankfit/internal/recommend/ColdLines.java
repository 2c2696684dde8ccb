package org.rankfit.internal.recommend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.FeatureRegression;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.FeatureTable;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Side;
import org.rankfit.spi.Kernels;

/**
 * The lines of one side that have features and no cells. Each is given the factor that a regression of the fitted lines
 * on their features predicts, and a slot like any other. Their number of cells is unknown, so it plays no part.
 */
final class ColdLines {
    /** The other side's lines get slopes on at most so many principal axes of the features. */
    private static final int SLOPES = 32;

    final Side side;

    /** The earlier slot of each slot, or a negative number for a cold line. */
    private final int[] earlier;

    /** The root mean square of what the features leave of each column of the factor. */
    private final double[] unexplained;

    private final int cold;

    /** By slot, the factor that each line would have if it were cold, and its leading features. Empty if none is. */
    private Factor asCold = Factor.zeros(0, 0);

    private Factor described = Factor.zeros(0, 0);

    /** A line of {@code halfWeight} cells has half the full weight in the regression. */
    ColdLines(Side fitted, int[] counts, double halfWeight, @Nullable FeatureTable features, Kernels kernels) {
        Axis before = fitted.axis();
        Axis axis = features == null ? before : including(before, features.ids());
        earlier = IntStream.range(0, axis.slots())
                .map(axis::indexOfSlot)
                .map(index -> index < before.size() ? before.slotOf(index) : -1)
                .toArray();
        cold = axis.slots() - before.slots();
        Factor factor = fitted.rows(earlier);
        unexplained = new double[factor.rank()];
        if (features != null && cold > 0) {
            predict(factor, features.bySlot(axis), FeatureRegression.weightsOf(counts(counts), halfWeight), kernels);
        }
        side = new Side(axis, factor);
    }

    int size() {
        return cold;
    }

    boolean isCold(int slot) {
        return earlier[slot] < 0;
    }

    /** Returns the slot of each of the fitted lines. */
    int[] slotsOfFitted() {
        return IntStream.range(0, earlier.length).filter(slot -> !isCold(slot)).toArray();
    }

    Factor asCold() {
        return asCold;
    }

    Factor described() {
        return described;
    }

    int[] counts(int[] fitted) {
        return Arrays.stream(earlier).map(slot -> slot < 0 ? 0 : fitted[slot]).toArray();
    }

    /** Returns a number for each slot, which for a cold line is the mean. None stay none. */
    double[] extend(double[] fitted) {
        return extend(fitted, 0);
    }

    /** Returns a row for each slot, which for a cold line is zero. */
    Factor extend(Factor fitted) {
        return fitted.pickRows(earlier.length, slot -> Math.max(earlier[slot], 0))
                .scaleRows(slot -> earlier[slot] < 0 ? 0 : 1);
    }

    /** A cold line's doubt is the variance that its features leave an entry, over that of the errors. */
    Reliability extend(Reliability fitted, Side other, double typicalError) {
        double[] sizes = other.slots().columnSizes();
        Arrays.setAll(sizes, c -> sizes[c] * unexplained[c] / Math.max(typicalError, Double.MIN_NORMAL));
        double doubt = Math.min(Arrays.stream(sizes).map(size -> size * size).sum(), Float.MAX_VALUE);
        return new Reliability(extend(fitted.scale()), extend(fitted.doubt(), doubt));
    }

    private double[] extend(double[] fitted, double extra) {
        if (fitted.length == 0) {
            return fitted;
        }
        double usual = Sizes.mean(fitted) + extra;
        return Arrays.stream(earlier)
                .mapToDouble(slot -> slot < 0 ? usual : fitted[slot])
                .toArray();
    }

    private void predict(Factor factor, Factor features, double[] weights, Kernels kernels) {
        // The regression squares its targets, which are in the user's units.
        double[] units = Arrays.stream(factor.columnSizes())
                .map(size -> Math.max(size, Double.MIN_NORMAL))
                .toArray();
        Factor targets = factor.withRank(factor.rank()).scaleColumns(c -> 1 / units[c]);
        FeatureRegression regression = new FeatureRegression(features, weights, List.of(), kernels);
        Factor explained = regression.explained(targets);
        described = regression.leading(SLOPES);
        asCold = Factor.zeros(factor.rows(), factor.rank());
        double total = Sizes.sum(weights, 0, weights.length);
        double[] levels = Factor.of(weights, weights.length, 1)
                .transposeTimes(targets, kernels)
                .values();
        for (int slot = 0; slot < earlier.length; slot++) {
            for (int c = 0; c < units.length; c++) {
                double predicted = levels[c] / total + explained.get(slot, c);
                double miss = targets.get(slot, c) - predicted;
                unexplained[c] += weights[slot] * miss * miss / total;
                asCold.set(slot, c, predicted * units[c]);
                if (earlier[slot] < 0) {
                    factor.set(slot, c, predicted * units[c]);
                }
            }
        }
        Arrays.setAll(unexplained, c -> Math.sqrt(unexplained[c]) * units[c]);
    }

    /** Ids that an axis lacks come after its own, so that no index changes. */
    private static Axis including(Axis axis, List<String> ids) {
        Set<String> named = new HashSet<>(ids);
        BitSet occupied = new BitSet();
        List<String> labels = new ArrayList<>(axis.labels());
        for (int index = 0; index < axis.size(); index++) {
            occupied.set(index, named.remove(labels.get(index)) || axis.slotOf(index) >= 0);
        }
        ids.stream().filter(named::contains).forEach(labels::add);
        occupied.set(axis.size(), labels.size());
        return new Axis(labels.size(), occupied.stream().toArray(), null, 0).withLabels(labels);
    }
}
