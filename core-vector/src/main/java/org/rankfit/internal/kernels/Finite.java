package org.rankfit.internal.kernels;

/** The check that no entry is NaN or infinite. */
public final class Finite {

    private Finite() {}

    /** Throws an {@link IllegalArgumentException} that names the first entry that is not finite, if there is one. */
    public static void require(String name, double[] entries) {
        for (int i = 0; i < entries.length; i++) {
            require(name, entries, i);
        }
    }

    /** Checks one entry. */
    public static void require(String name, double[] entries, int index) {
        if (!Double.isFinite(entries[index])) {
            throw new IllegalArgumentException(name + "[" + index + "] is " + entries[index] + ", but must be finite");
        }
    }
}
