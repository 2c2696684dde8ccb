package org.rankfit.internal.algebra;

import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.spi.Kernels;

/** Finds the largest entries in each row of A Bᵀ. The product is formed one tile at a time, and never held. */
public final class TopProducts {
    /** A tile of 128 KiB stays in the L2 cache, and has rows enough to repay the packing of B. */
    private static final int TILE_ROWS = 128;

    private static final int TILE_COLS = 128;

    private TopProducts() {}

    /**
     * Returns for each row of A up to so many rows of B, best first.
     *
     * @param allowed gives a row of A its test, which is asked only of rows of B that would enter the list
     */
    public static int[][] of(Factor a, Factor b, int count, IntFunction<IntPredicate> allowed, Machine machine) {
        int[][] lists = new int[a.rows()][Math.min(count, b.rows())];
        if (count > 0 && a.rows() > 0) {
            machine.workers()
                    .forParts(
                            a.rows(), TILE_ROWS, (from, to) -> fill(a, b, from, to, allowed, machine.kernels(), lists));
        }
        return lists;
    }

    private static void fill(
            Factor a, Factor b, int from, int to, IntFunction<IntPredicate> allowed, Kernels kernels, int[][] lists) {
        int height = to - from;
        double[] tile = new double[height * TILE_COLS];
        double[][] scores = new double[height][lists[from].length];
        IntPredicate[] tests = new IntPredicate[height];
        for (int i = 0; i < height; i++) {
            Shortlist.clear(lists[from + i], scores[i]);
            tests[i] = allowed.apply(from + i);
        }
        for (int first = 0; first < b.rows(); first += TILE_COLS) {
            int width = Math.min(TILE_COLS, b.rows() - first);
            kernels.gemm(
                    false,
                    true,
                    height,
                    width,
                    a.rank(),
                    a.values(),
                    a.start(from),
                    b.values(),
                    b.start(first),
                    tile,
                    0);
            for (int i = 0; i < height; i++) {
                scan(tile, i * width, first, width, tests[i], lists[from + i], scores[i]);
            }
        }
        for (int i = 0; i < height; i++) {
            lists[from + i] = Shortlist.sorted(lists[from + i], scores[i]);
        }
    }

    private static void scan(
            double[] tile, int start, int first, int width, IntPredicate allowed, int[] ids, double[] scores) {
        int end = start + width;
        for (int at = above(tile, start, end, scores[0]); at < end; at = above(tile, at + 1, end, scores[0])) {
            if (allowed.test(first + at - start)) {
                Shortlist.replaceWorst(ids, scores, first + at - start, tile[at]);
            }
        }
    }

    /** Nearly every score ends here. A loop without calls is unrolled, and loses its bounds checks. */
    private static int above(double[] tile, int from, int to, double bar) {
        for (int at = from; at < to; at++) {
            if (tile[at] > bar) {
                return at;
            }
        }
        return to;
    }
}
