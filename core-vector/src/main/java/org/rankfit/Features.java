package org.rankfit;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.rankfit.internal.model.FeatureCoding;
import org.rankfit.internal.model.FeatureTable;
import org.rankfit.internal.model.Figures;

/**
 * What is known of a problem's rows, or of its columns, besides their cells: a film's year and genres, say. It is
 * immutable, and its ids are matched with the problem's labels.
 *
 * <pre>{@code
 * Features films = Features.of(ids).withNumbers(years).withCategory(genres);
 * }</pre>
 */
public final class Features {
    private final List<String> ids;
    private final List<double[]> numbers;
    private final List<List<String>> categories;

    private Features(List<String> ids, List<double[]> numbers, List<List<String>> categories) {
        this.ids = ids;
        this.numbers = numbers;
        this.categories = categories;
    }

    /** Starts a table of distinct ids. They need not cover the problem's, and may include others. */
    public static Features of(List<String> ids) {
        Set<String> seen = new HashSet<>();
        for (String id : ids) {
            if (!seen.add(id)) {
                throw new IllegalArgumentException("the features have the id '" + id + "' twice");
            }
        }
        return new Features(List.copyOf(ids), List.of(), List.of());
    }

    /** Returns this table with one more column of numbers, in any units. NaN is a gap. */
    public Features withNumbers(double[] values) {
        Arguments.length("values", values.length, ids.size(), "ids");
        for (int i = 0; i < values.length; i++) {
            if (Double.isInfinite(values[i])) {
                throw new IllegalArgumentException("the feature of '" + ids.get(i) + "' is " + values[i]
                        + ", but must be finite, or NaN for a gap");
            }
        }
        if (numbers.size() == FeatureCoding.MOST_NUMBERS) {
            throw new IllegalArgumentException(
                    "features may have at most " + Figures.count(FeatureCoding.MOST_NUMBERS, "column") + " of numbers");
        }
        return new Features(ids, with(numbers, values.clone()), categories);
    }

    /** Returns this table with one more column of levels. Empty text is a gap, and {@code Comedy|Drama} is both. */
    public Features withCategory(List<String> levels) {
        Arguments.length("levels", levels.size(), ids.size(), "ids");
        return new Features(ids, numbers, with(categories, List.copyOf(levels)));
    }

    FeatureTable table() {
        if (ids.isEmpty() || numbers.size() + categories.size() == 0) {
            throw new IllegalArgumentException("the features need at least one id and one column beside the ids");
        }
        return FeatureCoding.of(ids, numbers, categories);
    }

    private static <T> List<T> with(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
