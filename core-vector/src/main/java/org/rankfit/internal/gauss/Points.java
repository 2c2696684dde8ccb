package org.rankfit.internal.gauss;

/** The check that plans make of their points. */
public final class Points {

    private Points() {}

    /** Throws an {@link IllegalArgumentException} that names the first entry that is NaN or infinite, if any is. */
    public static void requireFinite(double[] entries, String name) {
        for (int i = 0; i < entries.length; i++) {
            if (!Double.isFinite(entries[i])) {
                throw new IllegalArgumentException(name + "[" + i + "] is " + entries[i] + ", but must be finite");
            }
        }
    }
}
