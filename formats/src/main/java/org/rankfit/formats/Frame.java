package org.rankfit.formats;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The text around a table's numbers, kept so that a result has the shape of its input.
 *
 * @param header a name for every column, or none
 * @param textColumns the columns that hold no measurements, by their place from 0
 */
record Frame(List<String> header, Map<Integer, List<String>> textColumns) {
    static final Frame BARE = new Frame(List.of(), Map.of());

    /** Returns the place of the field that a user names, in any case or by its number from 1, or else −1. */
    static int field(List<String> header, String name) {
        return header.contains(name)
                ? header.indexOf(name)
                : IntStream.range(0, header.size())
                        .filter(i -> header.get(i).equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(name.matches("\\d{1,9}") ? Integer.parseInt(name) - 1 : -1);
    }

    /** Returns the frame that R and pandas write: ids above and to the left, and an empty corner. */
    static Frame of(List<String> rowLabels, List<String> colLabels) {
        return new Frame(Stream.concat(Stream.of(""), colLabels.stream()).toList(), Map.of(0, rowLabels));
    }
}
