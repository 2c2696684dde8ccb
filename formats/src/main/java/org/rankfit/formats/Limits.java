package org.rankfit.formats;

import java.util.Locale;

/** The limits on input. docs/formats.md states them. */
final class Limits {
    /** Characters in a line: room for a million columns of ordinary numbers. */
    static final int LINE_LENGTH = 1 << 24;

    /** Fields in a line: 64 times what a spreadsheet holds. */
    static final int COLUMNS = 1 << 20;

    /** Characters in an id. The model file pads every id to the longest. */
    static final int LABEL_LENGTH = 1000;

    /** The values of a problem lie in one array, and this is the longest that every JVM allows. */
    static final int MEASUREMENTS = Integer.MAX_VALUE - 8;

    /** Rows or columns of a matrix. A fit takes memory for each, even an empty one. */
    static final int SIDE = 100_000_000;

    /** So many cells or rows show how densely a file holds them. */
    static final int TELLING_COUNT = 1 << 20;

    /** Compressed data may always grow to this many bytes. */
    private static final long FREE_EXPANSION = 1L << 28;

    /** Beyond that, by this factor. Tables of numbers shrink about 3 times, and nearly empty ones 100 times. */
    private static final int EXPANSION_RATIO = 200;

    /** Data that break that rule from their start do so within this many compressed bytes. */
    static final int TELLING_COMPRESSED = (int) (FREE_EXPANSION / EXPANSION_RATIO);

    private static final double BYTES_PER_MEGABYTE = 1 << 20;
    private static final double BYTES_PER_GIGABYTE = 1 << 30;
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** Two indices and a value take 16 bytes. A problem copies them, and sorting them takes as much again. */
    private static final int BYTES_PER_CELL = 48;

    /** What sorting the cells and finding repeats take for each row and each column, even an empty one. */
    private static final int BYTES_PER_LINE = 12;

    /** A fit takes up to about so many times the heap that reading its data does. */
    private static final int FIT_OVER_READING = 5;

    /** The measurements that can be loaded into this heap. */
    static final long MOST_CELLS = Math.min(MEASUREMENTS, HEAP / BYTES_PER_CELL);

    private Limits() {}

    /** Refuses at once what the heap could never hold. */
    static void checkHeap(Source source, String what, double bytes) {
        if (bytes > (double) HEAP) {
            throw source.error(what + " would take " + megabytes(bytes) + ", but " + heapAdvice(bytes));
        }
    }

    /** Checks a number of measurements, which is a forecast unless it is exact. */
    static void checkCells(Source source, long count, boolean exact) {
        if (count > MOST_CELLS) {
            String cells = exact
                    ? String.format(Locale.ROOT, "%,d measurements", count)
                    : String.format(Locale.ROOT, "about %,.1f million measurements", (double) count / 1e6);
            if (count > MEASUREMENTS) {
                throw source.error("it holds " + cells + ", but the limit is " + MEASUREMENTS);
            }
            checkHeap(source, "loading " + cells, (double) count * BYTES_PER_CELL);
        }
    }

    /** Checks the measurements that a file will hold, if those found so far are enough to tell. */
    static void checkForecast(Source source, long found) {
        if (found >= TELLING_COUNT) {
            checkCells(source, source.forecast(found), false);
        }
    }

    /** Checks a table's rows and the bytes of their labels as they are read, and at times what all of them will be. */
    static void checkRows(Source source, long rows, long labelBytes) {
        if (rows % TELLING_COUNT == 0 || rows > SIDE || labelBytes > HEAP) {
            long all = source.forecast(rows);
            String about = String.format(Locale.ROOT, "%,.1f million rows", (double) all / 1e6);
            if (all > SIDE) {
                throw source.error("it holds " + about + " or more, but the limit is " + SIDE);
            }
            checkHeap(
                    source,
                    "loading its " + about,
                    (double) all * BYTES_PER_LINE + (double) source.forecast(labelBytes));
        }
    }

    static void checkShape(Source source, long rows, long cols) {
        if (rows < 1 || cols < 1 || rows > SIDE || cols > SIDE) {
            throw source.error("the matrix is " + rows + " x " + cols + "; each side must be from 1 to " + SIDE);
        }
        checkHeap(source, "indexing its rows and columns", (double) (rows + cols) * BYTES_PER_LINE);
    }

    static void checkExpansion(Source source, long compressed, long expanded) {
        if (expanded > FREE_EXPANSION && expanded / EXPANSION_RATIO > compressed) {
            throw source.error("it expands to more than " + EXPANSION_RATIO + " times its size; save it uncompressed");
        }
    }

    /** Advises a heap with room for a fit, beside the bytes that reading needs. */
    static String heapAdvice(double bytes) {
        long gigabytes = (long) Math.ceil(FIT_OVER_READING * bytes / BYTES_PER_GIGABYTE);
        return "Java's heap holds " + megabytes((double) HEAP) + "; raise it, as with JAVA_OPTS=-Xmx" + gigabytes + "g";
    }

    static String megabytes(double bytes) {
        return String.format(Locale.ROOT, "%,.0f MB", Math.ceil(bytes / BYTES_PER_MEGABYTE));
    }
}
