package org.rankfit.internal.predict;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shortlist;
import org.rankfit.internal.algebra.TopProducts;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Model;
import org.rankfit.spi.Kernels;

/** Ranks a model's columns for its rows. Columns go in and come out as indices, and empty ones never count. */
public final class TopLists {
    /** Each thread keeps the scores of one list, so that a list allocates only its result. */
    private static final ThreadLocal<double @Nullable []> SPARE_SCORES = new ThreadLocal<>();

    private final Model model;
    private final Axis cols;
    private final Kernels kernels;

    public TopLists(Model model, Kernels kernels) {
        this.model = model;
        this.kernels = kernels;
        cols = model.cols().axis();
    }

    /** Returns one row's best columns. */
    public int[] of(int rowSlot, int count, IntPredicate allowed) {
        int[] slots = new int[Math.min(count, cols.slots())];
        double[] spare = SPARE_SCORES.get();
        double[] scores = spare == null || spare.length < slots.length ? new double[slots.length] : spare;
        // The caller's test may itself ask for a list.
        SPARE_SCORES.set(null);
        Shortlist.clear(slots, scores);
        boolean byEntry = ranksByEntry();
        for (int slot = 0; count > 0 && slot < cols.slots(); slot++) {
            double score = byEntry
                    ? model.rows().dot(rowSlot, model.cols(), slot, kernels)
                    : model.predictInTime(rowSlot, slot);
            if (score > scores[0] && allowed.test(cols.indexOfSlot(slot))) {
                Shortlist.replaceWorst(slots, scores, slot, score);
            }
        }
        int[] best = cols.toIndices(Shortlist.sorted(slots, scores));
        SPARE_SCORES.set(scores);
        return best;
    }

    /** Returns the best columns of many rows. A row's test is asked for by its place in the array. */
    public int[][] of(int[] rowSlots, int count, IntFunction<IntPredicate> allowed, Workers workers) {
        if (!ranksByEntry()) {
            int[][] lists = new int[rowSlots.length][];
            workers.forChunks(lists.length, (from, to) -> {
                for (int i = from; i < to; i++) {
                    lists[i] = of(rowSlots[i], count, allowed.apply(i));
                }
            });
            return lists;
        }
        int[][] lists = TopProducts.of(
                model.rows().rows(rowSlots),
                model.cols().slots(),
                count,
                i -> bySlot(allowed.apply(i)),
                new Machine(kernels, workers));
        Arrays.stream(lists).forEach(cols::toIndices);
        return lists;
    }

    /** Returns the best columns of a row that the model never saw. */
    public int[] of(NewRow row, int count, IntPredicate allowed) {
        boolean byEntry = ranksByEntry();
        Factor left = byEntry ? Factor.of(row.factor(), 1, row.factor().length) : Factor.of(new double[] {1}, 1, 1);
        Factor right = byEntry ? model.cols().slots() : Factor.zeros(cols.slots(), 1);
        for (int slot = 0; !byEntry && slot < cols.slots(); slot++) {
            right.set(slot, 0, model.value(slot, row.estimates()));
        }
        return cols.toIndices(TopProducts.of(left, right, count, i -> bySlot(allowed), Machine.serial(kernels))[0]);
    }

    /** In a matrix the estimate rises with the entry, which no limit has made ties of. */
    private boolean ranksByEntry() {
        return model.columns().isShared() && model.curvature() == null && model.timeline() == null;
    }

    private IntPredicate bySlot(IntPredicate byIndex) {
        return slot -> byIndex.test(cols.indexOfSlot(slot));
    }
}
