package org.rankfit.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.partitions.Totals;

/**
 * One block's cells, sorted by the ids of their rows and columns and then by value. The order in which they arrived
 * leaves no trace.
 */
@SuppressWarnings("ArrayRecordComponent")
record Piece(Ids rows, Ids cols, int[] row, int[] col, double[] values) implements Serializable {

    static Piece of(List<Pack> packs, boolean textRows, boolean textCols) {
        int size = Heap.arrayLength(packs.stream().mapToLong(Pack::size).sum(), "a block of users");
        Numbering rows = new Numbering(textRows);
        Numbering cols = new Numbering(textCols);
        int[] row = new int[size];
        int[] col = new int[size];
        double[] values = new double[size];
        int filled = 0;
        for (Pack pack : packs) {
            rows.add(pack.users(), row, filled);
            cols.add(pack.items(), col, filled);
            System.arraycopy(pack.values(), 0, values, filled, pack.size());
            filled += pack.size();
        }
        Piece byCol = new Piece(rows.sorted(row), cols.sorted(col), row, col, values).sortedBy(col, cols.size());
        Piece sorted = byCol.sortedBy(byCol.row, rows.size());
        for (int first = 0, end = 1; end <= size; end++) {
            if (end == size || !sorted.repeats(end)) {
                if (end - first > 1) {
                    Arrays.sort(sorted.values, first, end);
                }
                first = end;
            }
        }
        return sorted;
    }

    int size() {
        return values.length;
    }

    int[] rowCounts() {
        return counts(row, rows.size());
    }

    int[] colCounts() {
        return counts(col, cols.size());
    }

    /** Returns how many measurements there are, how many repeat a cell, and how many of those its value too. */
    Totals repetitions() {
        int repeats = 0;
        int copies = 0;
        for (int cell = 0; cell < size(); cell++) {
            repeats += repeats(cell) ? 1 : 0;
            copies += isCopy(cell) ? 1 : 0;
        }
        return new Totals(size(), repeats, copies);
    }

    Piece withoutCopies() {
        return keeping(cell -> !isCopy(cell));
    }

    /** Returns each cell once, with the sum of its values, unless that is 0. */
    Piece summed() {
        double[] sums = values.clone();
        for (int cell = 1; cell < sums.length; cell++) {
            if (repeats(cell)) {
                sums[cell] = Math.min(sums[cell] + sums[cell - 1], Double.MAX_VALUE);
                sums[cell - 1] = 0;
            }
        }
        return new Piece(rows, cols, row, col, sums).keeping(cell -> sums[cell] > 0);
    }

    /** Returns a random number for each measurement, which is the same in any block. */
    long[] lots() {
        long[] lots = new long[size()];
        for (int cell = 0; cell < lots.length; cell++) {
            lots[cell] = Draws.mix(
                    repeats(cell) ? lots[cell - 1] : Draws.mix(rows.numbers()[row[cell]]) + cols.numbers()[col[cell]]);
        }
        return lots;
    }

    /** Returns the cells that lie in about some share of all the rows and of all the columns, without their texts. */
    Pack share(double ofRows, double ofCols) {
        boolean[] someRows = chosen(rows, ofRows);
        boolean[] someCols = chosen(cols, ofCols);
        Piece part = keeping(cell -> someRows[row[cell]] && someCols[col[cell]]);
        return new Pack(
                new Ids(rows.numbers(), null).pick(part.size(), cell -> part.row[cell]),
                new Ids(cols.numbers(), null).pick(part.size(), cell -> part.col[cell]),
                part.values);
    }

    /** Returns whether a random number is among some share of them all. */
    static boolean isDrawn(long lot, double share) {
        return (lot >>> 11) * 0x1p-53 < share;
    }

    private static boolean[] chosen(Ids lines, double share) {
        boolean[] chosen = new boolean[lines.size()];
        for (int line = 0; line < chosen.length; line++) {
            // The first hash of a row gives its block.
            chosen[line] = isDrawn(Draws.mix(Draws.mix(lines.numbers()[line])), share);
        }
        return chosen;
    }

    private boolean repeats(int cell) {
        return cell > 0 && col[cell] == col[cell - 1] && row[cell] == row[cell - 1];
    }

    private boolean isCopy(int cell) {
        return repeats(cell) && values[cell] == values[cell - 1];
    }

    private Piece keeping(IntPredicate test) {
        int[] kept = IntStream.range(0, size()).filter(test).toArray();
        Piece part = blank(kept.length);
        for (int i = 0; i < kept.length; i++) {
            part.set(i, this, kept[i]);
        }
        return part;
    }

    /** A stable counting sort. */
    private Piece sortedBy(int[] line, int lines) {
        int[] ends = counts(line, lines);
        for (int i = 1; i < lines; i++) {
            ends[i] += ends[i - 1];
        }
        Piece sorted = blank(size());
        for (int cell = size() - 1; cell >= 0; cell--) {
            sorted.set(--ends[line[cell]], this, cell);
        }
        return sorted;
    }

    private Piece blank(int size) {
        return new Piece(rows, cols, new int[size], new int[size], new double[size]);
    }

    private void set(int cell, Piece source, int sourceCell) {
        row[cell] = source.row[sourceCell];
        col[cell] = source.col[sourceCell];
        values[cell] = source.values[sourceCell];
    }

    private static int[] counts(int[] line, int lines) {
        int[] counts = new int[lines];
        for (int each : line) {
            counts[each]++;
        }
        return counts;
    }
}
