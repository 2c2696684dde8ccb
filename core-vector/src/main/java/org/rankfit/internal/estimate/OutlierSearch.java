package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Residuals;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.predict.OrdinaryErrors;

/** Finds the measurements that a fit does not explain: those whose errors ordinary noise would hardly ever give. */
final class OutlierSearch {

    private final Data data;
    private final Residuals residuals;
    private final Workers workers;
    private final int count;
    private final OrdinaryErrors ordinary;

    OutlierSearch(Data data, Estimate estimate, Machine machine) {
        this.data = data;
        residuals = estimate.residuals();
        workers = machine.workers();
        count = residuals.size();
        // The rarity of an outcome is no error of any size, and would hide the others' tails.
        Columns columns = estimate.model().columns();
        int[] graded = Arrays.stream(Sizes.positions(count, Math.min(count, Uncertainty.SAMPLE)))
                .filter(i -> columns.get(columns.isShared() ? 0 : data.cells().col(i))
                        .hasInterval())
                .toArray();
        ordinary = graded.length == 0
                ? OrdinaryErrors.gaussian()
                : OrdinaryErrors.fit(graded.length, i -> residuals.surprise(graded[i]), residuals.leastScale());
    }

    Outliers find() {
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
        // Cells of weight zero were dropped with the problem, so their positions are the data's.
        Cells cells = data.design() instanceof Cells sampled ? sampled : null;
        workers.forChunks(size, (from, to) -> {
            for (int i = from; i < to; i++) {
                int position = (int) flagged[size - 1 - i];
                found.measurement()[i] = residuals.measurement(position);
                found.row()[i] = cells == null ? -1 : data.rows().indexOfSlot(cells.row(position));
                found.col()[i] = cells == null ? -1 : data.cols().indexOfSlot(cells.col(position));
                found.value()[i] = data.values()[cells == null ? found.measurement()[i] : position];
                found.expected()[i] = residuals.expected(position);
            }
        });
        return found;
    }

    /** Returns each large error's size and position in one number, so that they sort without boxing. */
    private long[] flagged() {
        double cut = ordinary.cut(count);
        List<long[]> parts = workers.mapChunks(count, (from, to) -> beyond(cut, from, to));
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
            double size = Math.abs(residuals.surprise(position));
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
