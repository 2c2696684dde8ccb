package org.rankfit.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.partitions.Totals;
import org.rankfit.spark.Fields.Field;

/** A frame's cells, read once and checked. A cell without a rating is a gap, as it is in a file, and is left out. */
@SuppressWarnings("EnumOrdinal") // The counts are one array of sums.
final class Input {
    private static final int PACK = 1 << 18;

    private final JavaRDD<Box<Read>> packs;
    private final boolean textUsers;
    private final boolean textItems;
    final long cells;
    final long gaps;

    /** What is counted of a frame's rows. */
    private enum Count {
        CELL,
        GAP,
        BAD_USER,
        BAD_ITEM,
        INFINITE,
        NEGATIVE
    }

    private record Read(Pack pack, Totals counts) implements Serializable {}

    /** Without a column of ratings, each is 1. */
    Input(Dataset<?> frame, Field user, Field item, @Nullable Field rating, boolean clicks, long seed, Caches caches) {
        if (frame.isStreaming()) {
            throw new IllegalArgumentException("a streaming frame cannot be fitted; read the data as a batch");
        }
        textUsers = user.isText();
        textItems = item.isText();
        packs = frame.select(
                        number(user, seed),
                        text(user),
                        number(item, seed),
                        text(item),
                        (rating == null ? functions.lit(1) : rating.column()).cast(DataTypes.DoubleType))
                .queryExecution()
                .toRdd()
                .toJavaRDD()
                .mapPartitions(rows -> Stream.generate(() -> rows)
                        .takeWhile(Iterator::hasNext)
                        .map(rest -> new Box<>(read(rest, user.isText(), item.isText())))
                        .iterator())
                .persist(StorageLevel.MEMORY_AND_DISK());
        caches.add(this::release);
        double[] counts = packs.map(box -> box.value.counts.values())
                .fold(
                        new double[Count.values().length],
                        (a, b) -> new Totals(a).plus(new Totals(b)).values());
        cells = (long) counts[Count.CELL.ordinal()];
        gaps = (long) counts[Count.GAP.ordinal()];
        refuse(counts, Count.BAD_USER, user, badId(user));
        refuse(counts, Count.BAD_ITEM, item, badId(item));
        if (rating != null) {
            refuse(counts, Count.INFINITE, rating, "infinite");
            if (clicks) {
                refuse(counts, Count.NEGATIVE, rating, "negative, which no count of clicks is,");
            }
        }
        if (cells == 0) {
            throw new IllegalArgumentException((gaps == 0 ? "the frame is empty" : "every rating is null or NaN")
                    + ", so there is nothing to fit");
        }
    }

    /** Sorts the cells into so many blocks by their users. No cell moves again after this. */
    Spread<Piece> pieces(int blocks) {
        boolean users = textUsers;
        boolean items = textItems;
        return Spread.gather(
                packs.flatMap(box -> box.value.pack.split(blocks).iterator()),
                blocks,
                all -> Piece.of(all, users, items));
    }

    void release() {
        packs.unpersist(false);
    }

    private static Column number(Field id, long seed) {
        return id.isText()
                ? functions.when(id.column().isNotNull(), functions.xxhash64(functions.lit(seed), id.ids()))
                : id.ids();
    }

    private static Column text(Field id) {
        return id.isText() ? id.ids() : functions.lit("");
    }

    private static String badId(Field id) {
        return Stream.of(DataTypes.IntegerType, DataTypes.LongType).anyMatch(id.type()::equals) || id.isText()
                ? "null"
                : "null or no whole number";
    }

    private static void refuse(double[] counts, Count count, Field field, String what) {
        long rows = (long) counts[count.ordinal()];
        if (rows > 0) {
            throw new IllegalArgumentException("the column '" + field.name() + "' is " + what + " in "
                    + Figures.count(rows, "row") + "; drop or mend " + (rows == 1 ? "it" : "them"));
        }
    }

    private static Read read(Iterator<InternalRow> rows, boolean textUsers, boolean textItems) {
        Ids users = Ids.blank(PACK, textUsers);
        Ids items = Ids.blank(PACK, textItems);
        double[] values = new double[PACK];
        double[] counts = new double[Count.values().length];
        Map<String, String> texts = new HashMap<>();
        int size = 0;
        while (size < PACK && rows.hasNext()) {
            InternalRow row = rows.next();
            double value = row.isNullAt(4) ? Double.NaN : row.getDouble(4);
            Count kind = row.isNullAt(0)
                    ? Count.BAD_USER
                    : row.isNullAt(2)
                            ? Count.BAD_ITEM
                            : Double.isNaN(value) ? Count.GAP : Double.isInfinite(value) ? Count.INFINITE : Count.CELL;
            counts[kind.ordinal()]++;
            if (kind == Count.CELL) {
                counts[Count.NEGATIVE.ordinal()] += value < 0 ? 1 : 0;
                read(row, 0, users, size, texts);
                read(row, 2, items, size, texts);
                values[size++] = value;
            }
        }
        return new Read(
                new Pack(users.resized(size), items.resized(size), Arrays.copyOf(values, size)), new Totals(counts));
    }

    /** Equal texts become one object, which is then held and sent once. */
    private static void read(InternalRow row, int field, Ids ids, int index, Map<String, String> known) {
        ids.numbers()[index] = row.getLong(field);
        String[] texts = ids.texts();
        if (texts != null) {
            String text = row.getString(field + 1);
            texts[index] = Objects.requireNonNullElse(known.putIfAbsent(text, text), text);
        }
    }
}
