package org.rankfit.internal.algebra;

import java.util.Arrays;

/**
 * The best few of a stream of scores, as a binary heap in two arrays of the caller's. The worst entry comes first, so
 * most candidates are turned away by one comparison with {@code scores[0]}. Offer ids in rising order, and the lower of
 * two equals wins.
 */
public final class Shortlist {
    private static final int EMPTY = -1;

    private Shortlist() {}

    /** Empties a list that holds up to {@code ids.length} entries. */
    public static void clear(int[] ids, double[] scores) {
        Arrays.fill(ids, EMPTY);
        Arrays.fill(scores, 0, ids.length, Double.NEGATIVE_INFINITY);
    }

    /** Puts an entry in the place of the worst. */
    public static void replaceWorst(int[] ids, double[] scores, int id, double score) {
        sink(ids, scores, ids.length, id, score);
    }

    /** Sorts the list in place, best first, and returns its ids: the same array, unless it never filled. */
    public static int[] sorted(int[] ids, double[] scores) {
        int filled = ids.length;
        for (int last = ids.length - 1; last >= 0; last--) {
            int worst = ids[0];
            sink(ids, scores, last, ids[last], scores[last]);
            ids[last] = worst;
            filled = worst == EMPTY ? last : filled;
        }
        return filled == ids.length ? ids : Arrays.copyOf(ids, filled);
    }

    private static void sink(int[] ids, double[] scores, int size, int id, double score) {
        int at = 0;
        while (at < size / 2) {
            int child = 2 * at + 1;
            if (child + 1 < size && isWorse(scores[child + 1], ids[child + 1], scores[child], ids[child])) {
                child++;
            }
            if (!isWorse(scores[child], ids[child], score, id)) {
                break;
            }
            ids[at] = ids[child];
            scores[at] = scores[child];
            at = child;
        }
        ids[at] = id;
        scores[at] = score;
    }

    private static boolean isWorse(double score, int id, double otherScore, int otherId) {
        return score < otherScore || (score == otherScore && id > otherId);
    }
}
