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

/**
 * Finds the measurements that a fit does not explain: those whose errors ordinary noise would hardly ever give. It takes
 * 16 bytes for each from the estimate, and keeps no hold on that. So the engine's arrays are free before the outliers
 * are {@linkplain #described described} in full.
 */
public final class OutlierSearch {

    private final Data data;
    private final Workers workers;
    private final OrdinaryErrors ordinary;

    /** Each large error's size and its position in the data, in one number so that they sort without boxing. They rise. */
    private final long[] flagged;

    /** What the fit expects of each, the most surprising first. */
    private final double[] expected;

    OutlierSearch(Data data, Estimate estimate, Machine machine) {
        this(
                data,
                estimate.residuals(),
                ordinary(data, estimate.residuals(), estimate.model().columns()),
                estimate.residuals().size(),
                machine);
    }

    /** Searches one partition of a fit of so many measurements, whose ordinary errors are known. */
    public OutlierSearch(Data data, Residuals residuals, OrdinaryErrors ordinary, long measurements, Machine machine) {
        this.data = data;
        this.ordinary = ordinary;
        workers = machine.workers();
        flagged = flagged(residuals, ordinary.cut((int) Math.min(measurements, Integer.MAX_VALUE)));
        expected = new double[flagged.length];
        workers.forChunks(flagged.length, (from, to) -> expect(residuals, from, to));
    }

    public Outliers described() {
        int count = flagged.length;
        if (count == 0) {
            return Outliers.NONE;
        }
        Outliers found = new Outliers(
                new int[count],
                new int[count],
                new int[count],
                new double[count],
                expected,
                ordinary.scores(count, i -> Float.intBitsToFloat((int) (flagged[count - 1 - i] >>> Integer.SIZE))));
        Cells cells = data.design() instanceof Cells sampled ? sampled : null;
        workers.forChunks(count, (from, to) -> {
            for (int i = from; i < to; i++) {
                int position = (int) flagged[count - 1 - i];
                found.measurement()[i] = data.design().userIndex(position);
                found.row()[i] = cells == null ? -1 : data.rows().indexOfSlot(cells.row(position));
                found.col()[i] = cells == null ? -1 : data.cols().indexOfSlot(cells.col(position));
                found.value()[i] = data.values()[position];
            }
        });
        return found;
    }

    private static OrdinaryErrors ordinary(Data data, Residuals residuals, Columns columns) {
        // The rarity of an outcome is no error of any size, and would hide the others' tails.
        int[] graded = Arrays.stream(Sizes.positions(residuals.size(), Math.min(residuals.size(), Uncertainty.SAMPLE)))
                .filter(i -> columns.get(columns.isShared() ? 0 : data.cells().col(i))
                        .hasInterval())
                .toArray();
        return graded.length == 0
                ? OrdinaryErrors.gaussian()
                : OrdinaryErrors.fit(graded.length, i -> residuals.surprise(graded[i]), residuals.leastScale());
    }

    private long[] flagged(Residuals residuals, double cut) {
        long[] all = joined(workers.mapChunks(residuals.size(), (from, to) -> beyond(residuals, cut, from, to)));
        Arrays.sort(all);
        return all;
    }

    /** Cells of weight zero were dropped with the problem, but other measurements only by the fit, which renumbered them. */
    private void expect(Residuals residuals, int from, int to) {
        for (int i = from; i < to; i++) {
            int position = (int) flagged[i];
            expected[flagged.length - 1 - i] = residuals.expected(position);
            if (!(data.design() instanceof Cells)) {
                flagged[i] += residuals.measurement(position) - position;
            }
        }
    }

    private static long[] beyond(Residuals residuals, double cut, int from, int to) {
        LongStream.Builder flagged = LongStream.builder();
        for (int position = from; position < to; position++) {
            double size = Math.abs(residuals.surprise(position));
            if (size > cut || residuals.isRejected(position)) {
                flagged.add((long) Float.floatToIntBits((float) Math.min(size, Float.MAX_VALUE)) << Integer.SIZE
                        | position);
            }
        }
        return flagged.build().toArray();
    }

    private static long[] joined(List<long[]> parts) {
        long[] all = new long[parts.stream().mapToInt(part -> part.length).sum()];
        int filled = 0;
        for (long[] part : parts) {
            System.arraycopy(part, 0, all, filled, part.length);
            filled += part.length;
        }
        return all;
    }
}
