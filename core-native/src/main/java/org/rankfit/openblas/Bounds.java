package org.rankfit.openblas;

/** Checks sizes before a native call, since native code would read past an array or print and carry on. */
final class Bounds {

    private Bounds() {}

    static void check(String name, double[] array, int offset, long length) {
        check(name, array.length, offset, length);
    }

    static void check(String name, int entries, int offset, long length) {
        if (offset < 0 || length < 0 || length > (long) entries - offset) {
            throw new IllegalArgumentException(
                    name + " has " + entries + " entries, but " + length + " are wanted from index " + offset);
        }
    }
}
