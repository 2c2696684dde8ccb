package org.rankfit.formats;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses among the arrays of a file that holds several. */
final class Variables {
    static final int NAMES_SHOWN = 10;

    private Variables() {}

    /** Returns the name that was asked for, or else that of the only array of a fitting shape. */
    static String choose(Source source, @Nullable String asked, Map<String, int[]> shapes, boolean stack) {
        List<String> fitting = shapes.entrySet().stream()
                .filter(entry -> asked != null
                        ? entry.getKey().equals(asked)
                        : shapes.size() == 1 || fits(entry.getValue(), stack))
                .map(Map.Entry::getKey)
                .toList();
        if (fitting.size() == 1) {
            return fitting.get(0);
        }
        if (shapes.isEmpty()) {
            throw source.error("it holds no array of numbers");
        }
        throw source.error("it holds " + list(shapes.keySet().stream()) + "; "
                + (stack ? "exactly one must have 3 dimensions" : "choose one with --variable NAME"));
    }

    static String list(Stream<String> names) {
        return names.limit(NAMES_SHOWN).map(Source::quote).collect(Collectors.joining(", "));
    }

    private static boolean fits(int[] shape, boolean stack) {
        return stack
                ? shape.length == 3
                : shape.length < 3 && Arrays.stream(shape).anyMatch(side -> side > 1);
    }
}
