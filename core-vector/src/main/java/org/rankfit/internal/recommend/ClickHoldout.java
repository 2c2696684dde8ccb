package org.rankfit.internal.recommend;

import java.io.Serializable;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.sweep.ClickCells;

/** A partition's clicks, of which some rows keep some from a fit, to judge its top lists by. */
public record ClickHoldout(ClickCells training, ClickCells held) implements Serializable {
    /** Lists for more rows would sharpen no choice. */
    private static final int MOST_ROWS = 3000;

    private static final double SHARE = 0.2;

    /** Takes the number of rows with more than one click, in all the partitions. */
    public static ClickHoldout of(ClickCells all, long candidates, Draws draws) {
        BitSet chosen = new BitSet(all.size());
        for (int row = 0; row < all.rows(); row++) {
            int count = all.first(row + 1) - all.first(row);
            if (count > 1) {
                SplittableRandom random = draws.of(all.rowRoster().id(row), 1);
                // A row keeps at least one click to be known by.
                int wanted = Math.min((int) (SHARE * count + random.nextDouble()), count - 1);
                if (wanted > 0 && random.nextInt((int) Math.min(candidates, Integer.MAX_VALUE)) < MOST_ROWS) {
                    int[] byId = all.positionsById(row);
                    random.ints(0, count).distinct().limit(wanted).forEach(place -> chosen.set(byId[place]));
                }
            }
        }
        return new ClickHoldout(all.keeping(cell -> !chosen.get(cell)), all.keeping(chosen::get));
    }
}
