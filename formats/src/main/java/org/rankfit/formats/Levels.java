package org.rankfit.formats;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The levels of a category, and the index of each. */
final class Levels {
    /** Room for a country's regions or an alphabet. More levels are names. */
    private static final int MAX_LEVELS = 100;
    /** A longer text is a remark, however often it repeats. */
    private static final int MAX_LENGTH = 60;

    final List<String> names;
    private final Numbers numbers;
    private final Map<String, Integer> indices = new HashMap<>();
    private long unseen;
    private String firstUnseen = "";

    Levels(List<String> names, Numbers numbers) {
        this.names = names;
        this.numbers = numbers;
        names.forEach(name -> indices.put(name, indices.size()));
    }

    /** Returns the levels among a column's fields. They are sorted, so that the order of the rows does not matter. */
    static Levels of(List<String> fields, Sheet sheet) {
        Set<String> distinct = Set.copyOf(fields);
        // NA is Namibia or North America among codes of its like, and "none" is an answer.
        boolean amongCodes = distinct.stream().allMatch(field -> field.matches("|[A-Z]{2}"));
        List<String> names = distinct.stream()
                .filter(field -> !sheet.numbers.isNamedGap(field))
                .filter(field -> !Double.isNaN(sheet.numbers.parse(field))
                        || field.matches("(?i)none|nil")
                        || (amongCodes && !field.isEmpty()))
                .sorted()
                .collect(Collectors.toList());
        if (names.stream().allMatch(Numbers::isPlain)) {
            names.sort(Comparator.comparingDouble(Double::parseDouble));
        }
        return new Levels(List.copyOf(names), sheet.numbers);
    }

    /** Whether a column of text is a category: a few short levels, each used twice on average, that are not dates. */
    static boolean areCategory(String name, List<String> fields, Sheet sheet) {
        // Whichever of these are gaps, the rest are enough to know that there are too many levels.
        List<String> distinct =
                fields.stream().distinct().limit(2L * MAX_LEVELS).toList();
        Levels levels = of(distinct, sheet);
        int count = levels.names.size();
        return count > 1
                && count <= MAX_LEVELS
                && fields.stream().filter(levels.indices::containsKey).count() >= 2L * count
                && levels.names.stream().allMatch(level -> level.length() <= MAX_LENGTH)
                && !ColumnRoles.namesRemarks(name)
                && !ColumnRoles.namesCode(name)
                && !Dates.areDates(levels.names);
    }

    /** Returns a level's index, or NaN for a gap or any other text. */
    double indexOf(String field) {
        Integer index = indices.get(field);
        if (index == null && !Double.isNaN(numbers.parse(field)) && !numbers.isNamedGap(field) && unseen++ == 0) {
            firstUnseen = field;
        }
        return index == null ? Double.NaN : index;
    }

    void warnOfUnseen(Source source, String column) {
        if (unseen > 0) {
            source.warn("column " + Source.quote(column) + " has " + unseen + (unseen == 1 ? " cell" : " cells")
                    + " of a level that the model never saw, such as " + Source.quote(firstUnseen)
                    + "; each was read as a gap");
        }
    }
}
