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

    /** The longest array that every JVM allocates. */
    static final int MEASUREMENTS = Integer.MAX_VALUE - 8;

    /** Rows or columns of a matrix. A fit takes memory for each, even an empty one. */
    static final int SIDE = 100_000_000;

    /** Compressed data may always grow to this many bytes. */
    static final long FREE_EXPANSION = 1L << 28;

    /** Beyond that, by this factor. Tables of numbers shrink about 3 times, and nearly empty ones 100 times. */
    static final int EXPANSION_RATIO = 200;

    private static final double BYTES_PER_MEGABYTE = 1 << 20;

    private Limits() {}

    /** Refuses at once what the heap could never hold. */
    static void checkHeap(Source source, String what, double bytes) {
        if (bytes > (double) Runtime.getRuntime().maxMemory()) {
            throw source.error(what + " would take " + megabytes(bytes) + ", but " + heapAdvice());
        }
    }

    static void checkShape(Source source, long rows, long cols) {
        if (rows < 1 || cols < 1 || rows > SIDE || cols > SIDE) {
            throw source.error("the matrix is " + rows + " x " + cols + "; each side must be from 1 to " + SIDE);
        }
    }

    static void checkExpansion(Source source, long compressed, long expanded) {
        if (expanded > FREE_EXPANSION && expanded / EXPANSION_RATIO > compressed) {
            throw source.error("it expands to more than " + EXPANSION_RATIO + " times its size; save it uncompressed");
        }
    }

    static String heapAdvice() {
        return "Java's heap holds " + megabytes((double) Runtime.getRuntime().maxMemory())
                + "; raise it with Java's -Xmx option";
    }

    static String megabytes(double bytes) {
        return String.format(Locale.ROOT, "%,.0f MB", Math.ceil(bytes / BYTES_PER_MEGABYTE));
    }
}
