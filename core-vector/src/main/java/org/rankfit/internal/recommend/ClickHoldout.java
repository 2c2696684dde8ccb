package org.rankfit.internal.recommend;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.TopProducts;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.sweep.ClickCells;

/** Some clicks of some rows, kept from a fit to judge its top lists by. */
final class ClickHoldout {
    /** Lists for more rows would sharpen no choice. */
    private static final int MOST_ROWS = 3000;

    private static final double SHARE = 0.2;

    /** Fewer clicks than this judge no better than chance. */
    private static final int FEWEST = 30;

    /** Lists of a hundred order models as lists of ten do, with much less noise. */
    static final int DEPTH = 100;

    final ClickCells training;
    private final ClickCells held;
    private final int[] rows;

    ClickHoldout(ClickCells all, SplittableRandom random) {
        BitSet chosen = new BitSet(all.size());
        int[] candidates = IntStream.range(0, all.rows())
                .filter(row -> all.first(row + 1) - all.first(row) > 1)
                .toArray();
        IntStream.Builder judged = IntStream.builder();
        for (int row : candidates) {
            int count = all.first(row + 1) - all.first(row);
            // A row keeps at least one click to be known by.
            int wanted = Math.min((int) (SHARE * count + random.nextDouble()), count - 1);
            if (wanted > 0 && random.nextInt(candidates.length) < MOST_ROWS) {
                random.ints(all.first(row), all.first(row + 1))
                        .distinct()
                        .limit(wanted)
                        .forEach(chosen::set);
                judged.add(row);
            }
        }
        rows = judged.build().toArray();
        held = all.keeping(chosen::get);
        training = all.keeping(cell -> !chosen.get(cell));
    }

    boolean canJudge() {
        return held.size() >= FEWEST;
    }

    /** Returns the mean nDCG of the rows' lists, which leave out their training clicks. */
    double ndcg(Factor left, Factor right, Machine machine) {
        int[][] lists = TopProducts.of(
                left.pickRows(rows.length, i -> rows[i]),
                right,
                DEPTH,
                i -> col -> !training.has(rows[i], col),
                machine);
        double[] discounts = new double[DEPTH];
        Arrays.setAll(discounts, place -> 1 / StrictMath.log(place + 2));
        double sum = 0;
        for (int i = 0; i < rows.length; i++) {
            double gain = 0;
            for (int place = 0; place < lists[i].length; place++) {
                gain += held.has(rows[i], lists[i][place]) ? discounts[place] : 0;
            }
            sum += gain / Sizes.sum(discounts, 0, Math.min(held.first(rows[i] + 1) - held.first(rows[i]), DEPTH));
        }
        return sum / rows.length;
    }
}
