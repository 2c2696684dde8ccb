package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.List;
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
import org.rankfit.internal.recipe.Context;

/** Finds the measurements that a fit does not explain: those whose errors ordinary noise would hardly ever give. */
final class OutlierSearch {

    /** Ordinary noise gets so many flags in one fit, on average. */
    private static final double FALSE_FLAGS = 0.1;

    /** Or this share of the measurements if that is more, so that the cut does not run off as the data grow. */
    private static final double FALSE_SHARE = 1e-5;

    /** A row of so many cells is believed halfway, on the log scale, when it claims a noise level of its own. */
    private static final double CELLS_TO_BELIEVE = 20;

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
        long[] flagged = flagged();
        int size = flagged.length;
        if (size == 0) {
            return Outliers.NONE;
        }
        Outliers found = new Outliers(
                new int[size],
                new int[size],
                new int[size],
                new double[size],
                new double[size],
                ordinary.scores(size, i -> size(flagged[size - 1 - i])));
        Context context = fitted.context();
        IntToDoubleFunction output = fitted.evidence().operator().outputs(fitted.left(), fitted.right());
        // Cells of weight zero were dropped with the problem, so their evidence is in the data's order.
        Cells cells = data.design() instanceof Cells sampled ? sampled : null;
        context.machine().workers().forChunks(size, (from, to) -> {
            for (int i = from; i < to; i++) {
                int position = (int) flagged[size - 1 - i];
                found.measurement()[i] = fitted.evidence().userIndex().applyAsInt(position);
                found.row()[i] = cells == null ? -1 : data.rows().indexOfSlot(cells.row(position));
                found.col()[i] = cells == null ? -1 : data.cols().indexOfSlot(cells.col(position));
                found.value()[i] = data.values()[cells == null ? found.measurement()[i] : position];
                found.expected()[i] = context.measuredUnit() * context.mean(output.applyAsDouble(position));
            }
        });
        return found;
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

    /** Returns each large error's size and position in one number, so that they sort without boxing. */
    private long[] flagged() {
        double cut = ordinary.sizeOfChance(Math.max(FALSE_FLAGS / count, FALSE_SHARE));
        List<long[]> parts = fitted.context().machine().workers().mapChunks(count, (from, to) -> beyond(cut, from, to));
        long[] flagged = new long[parts.stream().mapToInt(part -> part.length).sum()];
        int filled = 0;
        for (long[] part : parts) {
            System.arraycopy(part, 0, flagged, filled, part.length);
            filled += part.length;
        }
        Arrays.sort(flagged);
        return flagged;
    }

    private long[] beyond(double cut, int from, int to) {
        LongStream.Builder flagged = LongStream.builder();
        for (int position = from; position < to; position++) {
            double size = Math.abs(surprise.applyAsDouble(position));
            if (size > cut) {
                flagged.add((long) Float.floatToIntBits((float) Math.min(size, Float.MAX_VALUE)) << 32 | position);
            }
        }
        return flagged.build().toArray();
    }

    private static double size(long flagged) {
        return Float.intBitsToFloat((int) (flagged >>> 32));
    }
}
