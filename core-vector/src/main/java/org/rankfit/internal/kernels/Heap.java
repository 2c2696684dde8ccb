package org.rankfit.internal.kernels;

import java.util.Locale;

/** Refuses work that cannot fit in the heap, before any of it is allocated. */
public final class Heap {

    /** The longest array that every JVM allows. */
    public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private static final double MEGABYTE = 1 << 20;

    private Heap() {}

    public static boolean holds(double bytes) {
        return bytes <= Runtime.getRuntime().maxMemory();
    }

    /** Throws {@link IllegalArgumentException} with the size needed, if {@code bytes} exceed the heap. */
    public static void require(double bytes, String what) {
        require(bytes, bytes, what);
    }

    /** Throws if the heap is under the least that the work could take, and names a size that is sure to serve. */
    public static void require(double least, double ample, String what) {
        if (!holds(least)) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "%s needs about %,.0f MB, but the Java heap holds %,.0f MB; raise it with -Xmx",
                    what,
                    Math.ceil(ample / MEGABYTE),
                    Runtime.getRuntime().maxMemory() / MEGABYTE));
        }
    }

    /** Returns {@code length} if one array of so many doubles can be made, and throws as {@link #require} if not. */
    public static int arrayLength(long length, String what) {
        if (length > MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException(
                    String.format(Locale.ROOT, "%s needs %,d numbers, more than one Java array holds", what, length));
        }
        require(8.0 * length, what);
        return (int) length;
    }
}
