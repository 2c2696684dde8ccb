package org.rankfit.internal.recommend;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.TopProducts;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.partitions.Roster;
import org.rankfit.internal.partitions.Sum;
import org.rankfit.internal.partitions.Totals;
import org.rankfit.internal.sweep.ClickCells;
import org.rankfit.internal.sweep.ClickPartition;

/**
 * The rows that have held-out clicks, and where those stand in their top lists. A click's place is the number of columns
 * that beat it, so the places add over the partitions, and no list has to leave one.
 */
record HeldLists(List<Judged> rows) implements Sum<HeldLists> {
    /** Lists of a hundred order models as lists of ten do, with much less noise. */
    private static final int DEPTH = 100;

    /** A row's factor, the rising ids of the columns that its list leaves out, and its held clicks' ids and scores. */
    @SuppressWarnings("ArrayRecordComponent")
    record Judged(double[] factor, long[] known, long[] held, double[] scores) implements Serializable {}

    /** Returns the mean nDCG of the rows' lists, which leave out their training clicks. */
    static double ndcg(Partitions<ClickPartition> partitions) {
        HeldLists lists = partitions.sum(HeldLists::of);
        Totals places = partitions.sum(lists::places);
        double[] discounts = new double[DEPTH];
        Arrays.setAll(discounts, place -> 1 / StrictMath.log(place + 2));
        double sum = 0;
        int click = 0;
        for (Judged row : lists.rows) {
            double gain = 0;
            for (int end = click + row.held.length; click < end; click++) {
                gain += places.get(click) < DEPTH ? discounts[(int) places.get(click)] : 0;
            }
            sum += gain / Sizes.sum(discounts, 0, Math.min(row.held.length, DEPTH));
        }
        return sum / lists.rows.size();
    }

    @Override
    public HeldLists plus(HeldLists other) {
        return new HeldLists(Stream.concat(rows.stream(), other.rows.stream()).toList());
    }

    private static HeldLists of(ClickPartition partition) {
        ClickCells held = partition.held();
        return new HeldLists(IntStream.range(0, held.rows())
                .filter(row -> held.first(row + 1) > held.first(row))
                .mapToObj(row -> judged(partition, row))
                .toList());
    }

    private static Judged judged(ClickPartition partition, int row) {
        ClickCells held = partition.held();
        double[] scores = new double[held.first(row + 1) - held.first(row)];
        Arrays.setAll(scores, k -> partition.rows().rowDot(row, partition.cols(), held.col(held.first(row) + k)));
        long[] known = partition.cells().colIds(row);
        Arrays.sort(known);
        return new Judged(partition.rows().row(row), known, held.colIds(row), scores);
    }

    /** Returns how many of a partition's own columns beat each held click, up to the lists' depth. */
    private Totals places(ClickPartition partition) {
        Roster roster = partition.cells().colRoster();
        Factor left = Factor.copyOf(rows.stream().map(Judged::factor).toArray(double[][]::new));
        Factor right = partition.cols().rowRange(0, roster.owned());
        int[][] lists = TopProducts.of(
                left,
                right,
                Math.min(DEPTH, right.rows()),
                i -> col -> Arrays.binarySearch(rows.get(i).known, roster.id(col)) < 0,
                partition.machine());
        double[] places =
                new double[rows.stream().mapToInt(row -> row.held.length).sum()];
        for (int i = 0, click = 0; i < lists.length; i++) {
            Judged row = rows.get(i);
            for (int k = 0; k < row.held.length; k++) {
                // Most clicks lie beyond the list, so the search begins at its end.
                int low = 0;
                int high = lists[i].length;
                for (int probe = high - 1; low < high; probe = (low + high) / 2) {
                    if (beats(left.rowDot(i, right, lists[i][probe]), roster.id(lists[i][probe]), row, k)) {
                        low = probe + 1;
                    } else {
                        high = probe;
                    }
                }
                places[click++] = low;
            }
        }
        return new Totals(places);
    }

    /** Of equal scores the lower id wins. */
    private static boolean beats(double score, long id, Judged row, int click) {
        return id != row.held[click] && (score == row.scores[click] ? id < row.held[click] : score > row.scores[click]);
    }
}
