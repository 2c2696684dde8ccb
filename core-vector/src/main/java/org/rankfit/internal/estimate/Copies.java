package org.rankfit.internal.estimate;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.operator.Cells;

/**
 * Finds measurements that only repeat another: a line that stands twice in a file, or the second triangle of a symmetric
 * table. A copy is no new evidence. Left in, it would vouch for its twin wherever that is held out or left out.
 */
public final class Copies {
    /** Repeats are looked for among about so many cells. */
    private static final int SAMPLE = 1 << 14;

    /** They are copies if they are this share of the cells, and if this share of them agree exactly. */
    private static final double COMMON = 0.02;

    private static final double AGREEING = 0.95;

    /** Fewer may agree by chance. */
    private static final int FEWEST = 10;

    private Copies() {}

    /** Returns the data with each copy left out, unless the user has stated the objective that counts it. */
    static Data without(Data data, Settings settings) {
        boolean isStated = settings.ridge().isPresent()
                || settings.loss().kind() == LossKind.CUSTOM
                || settings.solver().isMatrixSpace();
        if (isStated || !(data.design() instanceof Cells cells)) {
            return data;
        }
        int mask = Integer.highestOneBit(Math.max(cells.measurements() / SAMPLE, 1)) - 1;
        Repeats sample = repeats(data, mask);
        if (!areCommon(sample.cells, sample.repeats, sample.copies.cardinality())) {
            return data;
        }
        BitSet copies = mask == 0 ? sample.copies : repeats(data, 0).copies;
        return data.keeping(cell -> !copies.get(cell));
    }

    /** Returns whether copies are left out, given how many of some measurements repeat a cell, and its value too. */
    public static boolean areCommon(double measurements, double repeats, double copies) {
        return copies >= Math.max(Math.max(FEWEST, COMMON * measurements), AGREEING * repeats);
    }

    private record Repeats(int cells, int repeats, BitSet copies) {}

    /** Looks at the cells whose row and column sum to a multiple of a power of two, as all repeats of one cell do. */
    private static Repeats repeats(Data data, int mask) {
        Cells cells = data.cells();
        IntStream.Builder found = IntStream.builder();
        for (int cell = 0; cell < cells.measurements(); cell++) {
            if (((cells.row(cell) + cells.col(cell)) & mask) == 0) {
                found.add(cell);
            }
        }
        int[] chosen = found.build().toArray();
        // An open-addressed table of the first measurement of each cell, plus one.
        int[] firsts = new int[Heap.arrayLength(2L * chosen.length + 1, "looking for copies")];
        BitSet copies = new BitSet();
        int repeats = 0;
        for (int cell : chosen) {
            long key = key(data, cell);
            int at = (int) (((key * 0x9E3779B97F4A7C15L) >>> 33) % firsts.length);
            while (firsts[at] != 0 && key(data, firsts[at] - 1) != key) {
                at = (at + 1) % firsts.length;
            }
            if (firsts[at] == 0) {
                firsts[at] = cell + 1;
            } else {
                repeats++;
                copies.set(cell, data.values()[cell] == data.values()[firsts[at] - 1]);
            }
        }
        return new Repeats(chosen.length, repeats, copies);
    }

    private static long key(Data data, int cell) {
        int row = data.cells().row(cell);
        int col = data.cells().col(cell);
        return data.semidefinite() && col < row ? ((long) col << 32) | row : ((long) row << 32) | col;
    }
}
