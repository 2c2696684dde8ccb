package org.rankfit.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a completion problem beyond its cells.
 *
 * @param implicit whether the cells are clicks, and the absent ones weak zeros
 * @param nonnegative whether both factors must be 0 or above
 */
public record Traits(
        boolean implicit,
        boolean nonnegative,
        @Nullable FeatureTable rowFeatures,
        @Nullable FeatureTable colFeatures) {
    public static final Traits NONE = new Traits(false, false, null, null);

    public Traits asImplicit() {
        return new Traits(true, nonnegative, rowFeatures, colFeatures);
    }

    public Traits asNonnegative() {
        return new Traits(implicit, true, rowFeatures, colFeatures);
    }

    public Traits withRowFeatures(FeatureTable features) {
        return new Traits(implicit, nonnegative, features, colFeatures);
    }

    public Traits withColFeatures(FeatureTable features) {
        return new Traits(implicit, nonnegative, rowFeatures, features);
    }

    public boolean hasFeatures() {
        return rowFeatures != null || colFeatures != null;
    }
}
