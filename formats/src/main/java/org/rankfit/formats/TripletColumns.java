package org.rankfit.formats;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the fields that hold a row id, a column id and, if three are wanted, a value. */
final class TripletColumns {
    private static final List<Pattern> STANDARD = patterns("row", "col(umn)?", "value");
    private static final List<Pattern> CUSTOMARY = patterns(
            "i|(row|user|customer)[ _.]?(id|idx|index)?",
            "j|(col|column|item|movie|product|book)[ _.]?(id|idx|index)?",
            "x|v|val|value|rating|stars|score|count");

    private TripletColumns() {}

    static boolean namesValue(String name) {
        return CUSTOMARY.get(2).matcher(name).matches() && name.length() > 1;
    }

    private static List<Pattern> patterns(String... names) {
        return Stream.of(names)
                .map(name -> Pattern.compile(name, Pattern.CASE_INSENSITIVE))
                .toList();
    }

    /** Returns the fields that the user named, or that the header names, or else the first ones. */
    static int[] find(Sheet sheet, Heading heading, int count) {
        List<String> given = sheet.options.columns;
        if (given.isEmpty()) {
            int first = heading.hasIndex() && heading.width() > count ? 1 : 0;
            if (heading.width() < count) {
                throw sheet.source.error(
                        heading.firstDataLine(),
                        "each line needs a row id" + (count == 3 ? ", a column id and a value" : " and a column id")
                                + "; if the fields were not told apart, give --delimiter");
            }
            return byName(heading.names(), count)
                    .orElseGet(() -> IntStream.range(first, first + count).toArray());
        }
        int[] fields = given.stream()
                .limit(count)
                .mapToInt(name -> field(sheet.source, heading, "--columns", name.strip()))
                .distinct()
                .toArray();
        if (fields.length < count) {
            throw sheet.source.error("--columns must name " + count + " different columns");
        }
        return fields;
    }

    /** Returns the fields of a header such as row,col,value or userId,movieId,rating, in any order. */
    static Optional<int[]> byName(List<String> names, int count) {
        return Stream.of(STANDARD, CUSTOMARY)
                .map(roles -> roles.stream()
                        .limit(count)
                        .flatMapToInt(role -> IntStream.range(0, names.size())
                                .filter(field -> role.matcher(names.get(field)).matches())
                                .limit(1))
                        .toArray())
                // Single letters also head the columns of tables, and are ids.
                .filter(fields ->
                        fields.length == count && (names.get(fields[0]).length() > 1 || names.size() <= 4))
                .findFirst();
    }

    /** Returns the field that an option names, by its name in the header or by its number from 1. */
    static int field(Source source, Heading heading, String option, String name) {
        int field = Frame.field(heading.names(), name);
        if (field < 0 || field >= heading.width()) {
            throw source.error(option + " names " + Source.quote(name) + ", which is not a name in the header, nor a"
                    + " number from 1 to " + heading.width());
        }
        return field;
    }
}
