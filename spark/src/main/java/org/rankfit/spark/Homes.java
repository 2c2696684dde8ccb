package org.rankfit.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.Function;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.partitions.Roster;

/**
 * Where the replicas of each column meet. A hash gives every column a home among the partitions. There its blocks' sums
 * are added, and the total goes back to those blocks alone. So an item that everybody rates costs one sum for each block.
 */
final class Homes {
    private final Spread<Home> homes;
    private final Spread<Seating> seatings;

    /** What a block first tells a home of some of its columns. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Claim(Ids ids, int[] counts) implements Serializable {}

    /** Each claimed column's cells in all the blocks, and whether the claimant owns it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Grant(int[] counts, boolean[] owned) implements Serializable {}

    /** A home's columns: each one's count and owner, and by block the slots of those that it has. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Home(SortedMap<Integer, int[]> slots, int[] counts, int[] owners) implements Serializable {}

    /**
     * A block's columns, renumbered so that its own come first.
     *
     * @param seats the new number of each of the piece's columns
     * @param routes by home, the columns that meet there
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Seating(Ids ids, Roster roster, int[] seats, SortedMap<Integer, int[]> routes) implements Serializable {}

    Homes(Spread<Piece> pieces, Caches caches) {
        int blocks = pieces.size();
        homes = caches.keep(pieces.send(blocks, piece -> claims(piece, blocks)).map(Homes::home));
        seatings = caches.keep(
                pieces.zip(homes.send(blocks, Homes::grants), (piece, grants) -> seat(piece, grants, blocks)));
    }

    Spread<Seating> seatings() {
        return seatings;
    }

    /** Takes equally many numbers for each of a block's columns, and returns their totals over the blocks. */
    Spread<float[]> add(Spread<float[]> sums) {
        Spread<SortedMap<Integer, float[]>> parts = sums.zip(seatings, (own, seating) -> {
                    int width = own.length / seating.ids.size();
                    return each(seating.routes, (home, cols) -> picked(own, cols, width));
                })
                .send(homes.size(), messages -> messages);
        return seatings.zip(homes.zip(parts, Homes::totals).send(homes.size(), messages -> messages), Homes::laidOut);
    }

    /** Takes some values of each of a block's columns, and returns what a function makes of those from all the blocks. */
    Spread<double[][]> summarise(Spread<double[][]> values, Function<double[], double[]> summary) {
        Spread<SortedMap<Integer, double[][]>> parts = values.zip(
                        seatings, (own, seating) -> each(seating.routes, (home, cols) -> picked(own, cols)))
                .send(homes.size(), messages -> messages);
        Spread<SortedMap<Integer, double[][]>> summaries = homes.zip(
                        parts, (home, received) -> summaries(home, received, summary))
                .send(homes.size(), messages -> messages);
        return seatings.zip(summaries, (seating, received) -> {
            double[][] all = new double[seating.ids.size()][];
            received.forEach((home, some) -> {
                int[] cols = Objects.requireNonNull(seating.routes.get(home));
                IntStream.range(0, cols.length).forEach(i -> all[cols[i]] = some[i]);
            });
            return all;
        });
    }

    /** Returns a piece's columns by their homes, in rising order. */
    private static SortedMap<Integer, int[]> byHome(Ids cols, int blocks) {
        SortedMap<Integer, IntStream.Builder> lists = new TreeMap<>();
        for (int col = 0; col < cols.size(); col++) {
            lists.computeIfAbsent(cols.block(col, blocks), home -> IntStream.builder())
                    .add(col);
        }
        return each(lists, (home, list) -> list.build().toArray());
    }

    private static Map<Integer, Claim> claims(Piece piece, int blocks) {
        int[] counts = piece.colCounts();
        return each(
                byHome(piece.cols(), blocks),
                (home, cols) -> new Claim(piece.cols().pick(cols.length, i -> cols[i]), picked(counts, cols)));
    }

    /** A column goes to the claimant with the highest hash, which shares the columns out evenly. */
    private static Home home(SortedMap<Integer, Claim> claims) {
        Numbering numbering = new Numbering(claims.values().stream().anyMatch(claim -> claim.ids.texts() != null));
        SortedMap<Integer, int[]> slots = each(claims, (block, claim) -> {
            int[] own = new int[claim.counts.length];
            numbering.add(claim.ids, own, 0);
            return own;
        });
        Home home = new Home(slots, new int[numbering.size()], new int[numbering.size()]);
        long[] bids = new long[numbering.size()];
        Arrays.fill(bids, Long.MIN_VALUE);
        claims.forEach((block, claim) -> {
            int[] own = Objects.requireNonNull(slots.get(block));
            for (int i = 0; i < own.length; i++) {
                home.counts[own[i]] = (int) Math.min((long) home.counts[own[i]] + claim.counts[i], Integer.MAX_VALUE);
                long bid = Draws.mix(Draws.mix(block) + claim.ids.numbers()[i]);
                if (bid >= bids[own[i]]) {
                    bids[own[i]] = bid;
                    home.owners[own[i]] = block;
                }
            }
        });
        return home;
    }

    private static Map<Integer, Grant> grants(Home home) {
        return each(home.slots, (block, slots) -> {
            boolean[] owned = new boolean[slots.length];
            for (int i = 0; i < slots.length; i++) {
                owned[i] = home.owners[slots[i]] == block;
            }
            return new Grant(picked(home.counts, slots), owned);
        });
    }

    private static Seating seat(Piece piece, SortedMap<Integer, Grant> grants, int blocks) {
        SortedMap<Integer, int[]> byHome = byHome(piece.cols(), blocks);
        int size = piece.cols().size();
        int[] counts = new int[size];
        boolean[] owned = new boolean[size];
        grants.forEach((home, grant) -> {
            int[] cols = Objects.requireNonNull(byHome.get(home));
            for (int i = 0; i < cols.length; i++) {
                counts[cols[i]] = grant.counts[i];
                owned[cols[i]] = grant.owned[i];
            }
        });
        int[] own = IntStream.range(0, size).filter(col -> owned[col]).toArray();
        int[] order = IntStream.concat(
                        IntStream.of(own), IntStream.range(0, size).filter(col -> !owned[col]))
                .toArray();
        int[] seats = new int[size];
        IntStream.range(0, size).forEach(seat -> seats[order[seat]] = seat);
        Ids ids = piece.cols().pick(size, seat -> order[seat]);
        return new Seating(
                ids,
                new Roster(picked(counts, order), own.length, ids.numbers()),
                seats,
                each(byHome, (home, cols) -> picked(seats, cols)));
    }

    private static SortedMap<Integer, float[]> totals(Home home, SortedMap<Integer, float[]> parts) {
        int width = parts.isEmpty()
                ? 0
                : Objects.requireNonNull(parts.get(parts.firstKey())).length
                        / Objects.requireNonNull(home.slots.get(parts.firstKey())).length;
        float[] totals = new float[Math.multiplyExact(width, home.counts.length)];
        parts.forEach((block, part) -> addTo(totals, Objects.requireNonNull(home.slots.get(block)), part));
        return each(home.slots, (block, slots) -> picked(totals, slots, width));
    }

    private static float[] laidOut(Seating seating, SortedMap<Integer, float[]> received) {
        float[] totals = new float
                [received.values().stream().mapToInt(part -> part.length).sum()];
        received.forEach((home, part) -> addTo(totals, Objects.requireNonNull(seating.routes.get(home)), part));
        return totals;
    }

    /** The values are sorted, so that a summary does not depend on the blocks. */
    private static SortedMap<Integer, double[][]> summaries(
            Home home, SortedMap<Integer, double[][]> parts, Function<double[], double[]> summary) throws Exception {
        int[] sizes = new int[home.counts.length];
        parts.forEach((block, part) -> {
            int[] slots = Objects.requireNonNull(home.slots.get(block));
            IntStream.range(0, slots.length).forEach(i -> sizes[slots[i]] += part[i].length);
        });
        double[][] values = Arrays.stream(sizes).mapToObj(double[]::new).toArray(double[][]::new);
        parts.forEach((block, part) -> {
            int[] slots = Objects.requireNonNull(home.slots.get(block));
            for (int i = 0; i < slots.length; i++) {
                sizes[slots[i]] -= part[i].length;
                System.arraycopy(part[i], 0, values[slots[i]], sizes[slots[i]], part[i].length);
            }
        });
        for (int slot = 0; slot < values.length; slot++) {
            Arrays.sort(values[slot]);
            values[slot] = summary.call(values[slot]);
        }
        return each(home.slots, (block, slots) -> picked(values, slots));
    }

    private static void addTo(float[] totals, int[] lines, float[] part) {
        int width = part.length / lines.length;
        for (int i = 0; i < lines.length; i++) {
            for (int c = 0, to = lines[i] * width, from = i * width; c < width; c++) {
                totals[to + c] += part[from + c];
            }
        }
    }

    private static float[] picked(float[] all, int[] lines, int width) {
        float[] picked = new float[lines.length * width];
        for (int i = 0; i < lines.length; i++) {
            System.arraycopy(all, lines[i] * width, picked, i * width, width);
        }
        return picked;
    }

    private static int[] picked(int[] all, int[] lines) {
        return Arrays.stream(lines).map(line -> all[line]).toArray();
    }

    private static double[][] picked(double[][] all, int[] lines) {
        return Arrays.stream(lines).mapToObj(line -> all[line]).toArray(double[][]::new);
    }

    private static <A, B> SortedMap<Integer, B> each(Map<Integer, A> map, BiFunction<Integer, A, B> function) {
        SortedMap<Integer, B> mapped = new TreeMap<>();
        map.forEach((key, value) -> mapped.put(key, function.apply(key, value)));
        return mapped;
    }
}
