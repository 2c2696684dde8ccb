package org.rankfit.spark;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.rankfit.internal.estimate.Copies;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.partitions.Roster;
import org.rankfit.internal.partitions.Sample;
import org.rankfit.internal.partitions.Totals;
import org.rankfit.internal.sweep.SweepCells;

/** Where a fit's cells lie: in blocks of users, none of them empty, whose items meet at their {@link Homes}. */
final class Layout {
    /** A block of fewer cells spends more time in Spark's scheduler than on them. */
    private static final long SMALLEST_BLOCK = 1 << 18;

    /** A block of so many cells takes 300 MB, and 2 kB for each item that it touches. Larger ones would send less. */
    private static final long LARGEST_BLOCK = 1 << 22;

    final Spread<Piece> pieces;
    final Homes homes;
    final long rows;
    final long cols;
    final long cells;

    /** Whether the table is so small or narrow that it is fitted with whole covariances, in one block. */
    final boolean isWhole;

    final List<String> warnings = new ArrayList<>();

    private Layout(Spread<Piece> pieces, boolean clicks, OptionalInt rank, Caches caches) {
        this.pieces = pieces;
        homes = new Homes(pieces, caches);
        Totals sizes = pieces.zip(
                        homes.seatings(),
                        (piece, seating) ->
                                new Totals(piece.rows().size(), seating.roster().owned(), piece.size()))
                .sum();
        rows = (long) sizes.get(0);
        cols = (long) sizes.get(1);
        cells = (long) sizes.get(2);
        isWhole = !clicks && SweepCells.mustBeWhole(cells, rows, cols, rank);
    }

    /** Returns so many blocks for some cells that they keep some cores evenly busy. */
    static int blocks(long cells, int cores) {
        long rounds = (cells - 1) / (LARGEST_BLOCK * cores) + 1;
        return Math.toIntExact(Math.min(rounds * cores, cells / SMALLEST_BLOCK + 1));
    }

    /** Takes the most blocks that there may be. Clicks of one cell add up, and ratings that only repeat another go. */
    static Layout of(Input input, int blocks, boolean clicks, OptionalInt rank, Caches caches) {
        Spread<Piece> given = caches.keep(input.pieces(blocks));
        if (blocks > 1
                && given.map(piece -> new Totals(piece.size() == 0 ? 1 : 0))
                                .sum()
                                .get(0)
                        > 0) {
            given.release();
            return of(input, blocks / 2, clicks, rank, caches);
        }
        Totals repetitions = given.map(Piece::repetitions).sum();
        boolean hasCopies = !clicks && Copies.areCommon(repetitions.get(0), repetitions.get(1), repetitions.get(2));
        Spread<Piece> pieces =
                clicks || hasCopies ? caches.keep(given.map(clicks ? Piece::summed : Piece::withoutCopies)) : given;
        Layout layout = new Layout(pieces, clicks, rank, caches);
        if (!pieces.equals(given)) {
            given.release();
        }
        if (layout.isWhole && blocks > 1) {
            pieces.release();
            return of(input, 1, false, rank, caches);
        }
        if (input.gaps > 0) {
            layout.warnings.add("Rows whose rating is null or NaN are gaps, and were left out: "
                    + Figures.count(input.gaps, "row") + ".");
        }
        if (hasCopies) {
            layout.warnings.add(Figures.count((long) repetitions.get(2), "measurement")
                    + " only repeat another of the same cell, and were counted once.");
        }
        return layout;
    }

    /** Returns the share of all the cells that make the sample. */
    double sampled() {
        return (double) SweepCells.SAMPLE / cells;
    }

    /** Returns the sample's values. */
    double[] sample() {
        double share = sampled();
        return pieces.map(piece -> {
                    long[] lots = piece.lots();
                    int[] drawn = drawn(lots, share);
                    return new Sample(
                            IntStream.of(drawn).mapToLong(cell -> lots[cell]).toArray(),
                            IntStream.of(drawn)
                                    .mapToDouble(cell -> piece.values()[cell])
                                    .toArray());
                })
                .sum()
                .field(0);
    }

    /** Returns the indices of some share of all lots, in the lots' rising order. */
    static int[] drawn(long[] lots, double share) {
        return IntStream.range(0, lots.length)
                .filter(cell -> Piece.isDrawn(lots[cell], share))
                .boxed()
                .sorted(Comparator.comparingLong(cell -> lots[cell]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Returns a piece's cells with their columns in their seats. Each one's user index is its place in the piece. */
    static Cells seated(Piece piece, Homes.Seating seating) {
        int[] seats = seating.seats();
        return new Cells(
                piece.rows().size(),
                seats.length,
                piece.size(),
                cell -> piece.row()[cell],
                cell -> seats[piece.col()[cell]],
                cell -> cell);
    }

    static Roster rowRoster(Piece piece) {
        return new Roster(piece.rowCounts(), piece.rows().size(), piece.rows().numbers());
    }
}
