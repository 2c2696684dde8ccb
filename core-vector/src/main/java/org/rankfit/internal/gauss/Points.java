package org.rankfit.internal.gauss;

/** The check that points and directions are finite. */
public final class Points {

    private Points() {}

    /** Throws an {@link IllegalArgumentException} that names the first entry that is NaN or infinite, if any is. */
    public static void requireFinite(double[] entries, String name) {
        for (int i = 0; i < entries.length; i++) {
            requireFinite(entries, i, name);
        }
    }

    static void requireFinite(double[] entries, int index, String name) {
        if (!Double.isFinite(entries[index])) {
            throw new IllegalArgumentException(name + "[" + index + "] is " + entries[index] + ", but must be finite");
        }
    }
}
