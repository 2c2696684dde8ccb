package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rankfit.internal.family.Fitted;
import org.rankfit.internal.family.Margin;
import org.rankfit.internal.family.Noise;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.operator.Cells;

/**
 * Finds the measurements that a fit does not explain, by the rule of Benjamini and Hochberg (1995). Clean data get any
 * flag at all once in a hundred fits, while dirty data get a lower cut, of whose flags about one in a hundred is wrong.
 */
final class OutlierSearch {

    private static final double FALSE_DISCOVERIES = 0.01;

    /** A row of so many cells is believed halfway, on the log scale, when it claims a noise level of its own. */
    private static final double CELLS_TO_BELIEVE = 20;

    /** No law gives an error within so many of its scales a chance below that. */
    private static final double NEVER_RARE = 2.5;

    /** Errors below this, on values near 1, are the solver's and not the data's. */
    private static final double SMALLEST_NOISE = 1e-7;

    private final Fitted fitted;
    private final int count;
    private final IntToDoubleFunction surprise;
    private final OrdinaryErrors ordinary;

    OutlierSearch(Fitted fitted, Noise noise) {
        this.fitted = fitted;
        count = fitted.evidence().size();
        surprise = tempered(fitted, noise);

        LossKind kind = fitted.loss().kind();
        // A deviance has a scale of 1, unless counts vary more than Poisson's law allows.
        ordinary = kind.isBinary()
                ? OrdinaryErrors.gaussian()
                : OrdinaryErrors.fit(count, surprise, kind.isLikelihood() ? 1 : SMALLEST_NOISE);
    }

    Outliers find(Data data) {
        long[] suspects = suspects();
        int first = firstFlagged(suspects);
        long[] flagged = IntStream.range(first, suspects.length)
                .mapToLong(i -> suspects[suspects.length - 1 - i + first])
                .toArray();
        int[] positions =
                Arrays.stream(flagged).mapToInt(suspect -> (int) suspect).toArray();
        int[] measurements =
                Arrays.stream(positions).map(fitted.evidence().userIndex()).toArray();
        // Cells of weight zero were dropped with the problem, so their evidence is in the data's order.
        Cells cells = data.design() instanceof Cells sampled ? sampled : null;
        return new Outliers(
                measurements,
                Arrays.stream(positions)
                        .map(i -> cells == null ? -1 : data.rows().indexOfSlot(cells.row(i)))
                        .toArray(),
                Arrays.stream(positions)
                        .map(i -> cells == null ? -1 : data.cols().indexOfSlot(cells.col(i)))
                        .toArray(),
                Arrays.stream(cells == null ? measurements : positions)
                        .mapToDouble(i -> data.values()[i])
                        .toArray(),
                expected(positions),
                scores(flagged));
    }

    /** A short row looks noisy because of its outlier, which that noise must not then excuse. */
    private static IntToDoubleFunction tempered(Fitted fitted, Noise noise) {
        if (fitted.evidence().operator().cells().isEmpty()) {
            return noise.surprise();
        }
        Cells cells = fitted.evidence().cells();
        double[] rows = excuses(noise.rows(), fitted.frame().rows(), cells.rowCounts());
        double[] cols = excuses(noise.cols(), fitted.frame().cols(), cells.colCounts());
        return cell -> noise.surprise().applyAsDouble(cell) * rows[cells.row(cell)] * cols[cells.col(cell)];
    }

    /** Returns the part of each noise scale that its few cells do not warrant. */
    private static double[] excuses(Reliability reliability, Margin margin, int[] counts) {
        return IntStream.range(0, counts.length)
                .mapToDouble(slot -> StrictMath.pow(
                        reliability.scale()[slot] / margin.spread()[slot],
                        1 / (1 + StrictMath.pow(counts[slot] / CELLS_TO_BELIEVE, 2))))
                .toArray();
    }

    /** Returns each large error's size and position in one number, so that they sort without boxing, smallest first. */
    private long[] suspects() {
        LongStream.Builder suspects = LongStream.builder();
        for (int position = 0; position < count; position++) {
            double size = Math.abs(surprise.applyAsDouble(position));
            if (size > NEVER_RARE * ordinary.scale()) {
                suspects.add((long) Float.floatToIntBits((float) Math.min(size, Float.MAX_VALUE)) << 32 | position);
            }
        }
        return suspects.build().sorted().toArray();
    }

    /** The k largest are flagged, for the largest k whose smallest has a chance of at most q·k/m. */
    private int firstFlagged(long[] suspects) {
        int first = 0;
        while (true) {
            double allowed = FALSE_DISCOVERIES * (suspects.length - first) / count;
            int low = first;
            int high = suspects.length;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (ordinary.chance(size(suspects[middle])) <= allowed) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            if (low == first) {
                return first;
            }
            first = low;
        }
    }

    private double[] scores(long[] flagged) {
        double[] scores = new double[flagged.length];
        fitted.context().machine().workers().forChunks(scores.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                scores[i] = ordinary.score(size(flagged[i]));
            }
        });
        return scores;
    }

    private double[] expected(int[] positions) {
        if (positions.length == 0) {
            return new double[0];
        }
        int[] rising = Arrays.stream(positions).sorted().toArray();
        double[] expected = fitted.predict(fitted.evidence().select(rising));
        double unit = fitted.context().measuredUnit();
        return Arrays.stream(positions)
                .mapToDouble(position -> unit * expected[Arrays.binarySearch(rising, position)])
                .toArray();
    }

    private static double size(long suspect) {
        return Float.intBitsToFloat((int) (suspect >>> 32));
    }
}
