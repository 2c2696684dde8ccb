package org.rankfit.internal.model;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * What a column holds, and the limits that its estimates keep. Those of a binary column are its two values.
 *
 * @param levels a category's names; its values are indices into them
 */
public record Column(Kind kind, double low, double high, List<String> levels) implements Serializable {
    public static final Column NUMBER = of(Kind.NUMBER);

    /** Returns a column with only the limits of its kind. */
    public static Column of(Kind kind) {
        return new Column(
                kind, kind == Kind.NUMBER ? Double.NEGATIVE_INFINITY : 0, Double.POSITIVE_INFINITY, List.of());
    }

    public static Column category(List<String> levels) {
        return new Column(Kind.CATEGORY, 0, levels.size() - 1, List.copyOf(levels));
    }

    /** Returns how many entries a cell has: one, or one for each level. */
    public int entries() {
        return Math.max(levels.size(), 1);
    }

    /** Returns the nearest value within the limits. */
    public double limit(double value) {
        return Math.max(low, Math.min(value, high));
    }

    /** Returns what the model fits for one entry of a value: itself, its log, or an outcome of 0 or 1. */
    public double encode(double value, int entry) {
        return switch (kind) {
            case NUMBER, COUNT -> value;
            case LOG -> StrictMath.log(value);
            case BINARY -> Math.max(value, 0);
            case CATEGORY -> value == entry ? 1 : 0;
        };
    }

    public boolean hasInterval() {
        return kind != Kind.BINARY && kind != Kind.CATEGORY;
    }

    /**
     * Returns an encoded value's error over its usual size, given the width of its entry's uncertainty. That of a count
     * is taken between roots, where Poisson's noise is even.
     */
    public double surprise(double encoded, double linear, double width) {
        return kind == Kind.COUNT
                ? 2 * (Math.sqrt(encoded) - Math.sqrt(linear)) / Math.sqrt(1 + linear * width * width)
                : (encoded - linear) / width;
    }

    /** The inverse of {@link #surprise}: returns the encoded value less its linear estimate. */
    public double reach(double surprise, double linear, double width) {
        if (kind != Kind.COUNT) {
            return surprise * width;
        }
        double root = Math.max(Math.sqrt(linear) + surprise * Math.sqrt(1 + linear * width * width) / 2, 0);
        return root * root - linear;
    }

    /** Returns what this kind of column needs, if a value is not that. */
    public Optional<String> whyNot(double value) {
        String needs = switch (kind) {
            case NUMBER -> null;
            case LOG -> value > 0 ? null : "values above 0";
            case COUNT -> value >= 0 ? null : "counts, which cannot be negative";
            case BINARY -> value == 0 || Math.abs(value) == 1 ? null : "0 and 1, or -1 and 1";
            case CATEGORY ->
                value == Math.rint(limit(value)) ? null : "the numbers of its levels, 0 to " + (levels.size() - 1);
        };
        return Optional.ofNullable(needs);
    }
}
