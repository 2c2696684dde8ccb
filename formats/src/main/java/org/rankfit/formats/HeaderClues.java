package org.rankfit.formats;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a header from a row of data, which is hard only where the columns are named by numbers. */
final class HeaderClues {
    private static final int FIRST_YEAR = 1700;
    private static final int LAST_YEAR = 2200;
    /** Six random values ascend once in 720 times. */
    private static final int TELLING_RUN = 6;

    private static final Pattern LABEL_HEADING = Pattern.compile(
            "(?i)(.*[ _])?(id|name|label|index|row|user|item|sample|gene|country|region|city|date|time|year|product)");

    private final Sheet sheet;
    private final int width;
    private final int[] valueFields;
    private final boolean endsEmpty;

    HeaderClues(Sheet sheet, List<Row> typical, int width) {
        this.sheet = sheet;
        this.width = width;
        int[] numeric = IntStream.range(0, width)
                .filter(field -> {
                    Column column = new Column(typical, field, sheet.numbers);
                    return column.isText()
                            ? field > 0 && column.isDressedNumbers()
                            : field < width - 1 || !column.isEmpty();
                })
                .toArray();
        valueFields = numeric.length > 0 ? numeric : IntStream.range(0, width).toArray();
        endsEmpty = new Column(typical, width - 1, sheet.numbers).isEmpty();
    }

    boolean looksLikeData(Row row) {
        int numbers = values(row).length;
        return row.size() >= width - 1
                && !sheet.isNote(row, width)
                && (2 * numbers > valueFields.length
                        || (numbers > 1 && !sheet.isSeparatedBy(Delimiter.WHITESPACE))
                        || (numbers > 0 && row.number(0, sheet.numbers) != Numbers.TEXT));
    }

    /** Returns a name for each column if a row is a header, and otherwise none. */
    List<String> names(Row line, List<Row> below, boolean eligible) {
        Row row = aligned(line, below);
        if (!eligible
                || row.size() < width
                || (row.filledSize() > width && sheet.isSeparatedBy(Delimiter.WHITESPACE))) {
            return List.of();
        }
        long texts = Arrays.stream(valueFields)
                .filter(field -> row.number(field, sheet.numbers) == Numbers.TEXT)
                .count();
        int numbers = values(row).length;
        boolean namesMost = 2 * (texts + numbers) > valueFields.length
                || (row.length(0) == 0 && 2 * (texts + numbers) == valueFields.length);
        if (!namesMost
                || !(texts > numbers || Boolean.TRUE.equals(sheet.options.header) || namesByNumber(row, below))) {
            return List.of();
        }
        return IntStream.range(0, Math.max(width, row.filledSize()))
                .mapToObj(field -> Labels.read(sheet.source, row, field))
                .toList();
    }

    /** Drops the # of NumPy's headers, and adds the corner that R leaves out above row names. */
    private Row aligned(Row line, List<Row> below) {
        boolean hashIsField =
                sheet.isSeparatedBy(Delimiter.WHITESPACE) && line.text(0).equals("#");
        int first = hashIsField ? 1 : 0;
        boolean oneShort = line.size() - first == width - 1 && (line.size() > 1 || line.quoted(0));
        Row row = new Row();
        row.clear(line.line());
        if (oneShort && !endsEmpty && !line.text(0).startsWith("#")) {
            // R quotes its headers. Without quotes, the further field is more likely half of a number such as 1,5.
            if (sheet.isSeparatedBy(Delimiter.COMMA)
                    && !line.quoted(0)
                    && below.stream().noneMatch(other -> other.size() == line.size())
                    && TripletColumns.byName(line.texts(), 3).isPresent()) {
                throw sheet.source.error(
                        line.line(),
                        "the header has " + line.size() + " fields, but the lines below have " + width
                                + "; name every column, and put quotes around numbers with a decimal comma");
            }
            row.add("", false);
        }
        for (int field = first; field < line.size(); field++) {
            boolean commented = field == 0 && !line.quoted(0) && width > 1;
            row.add(commented ? line.text(0).replaceFirst("^# ", "") : line.text(field), line.quoted(field));
        }
        if (oneShort && endsEmpty) {
            row.add("", false);
        }
        return row;
    }

    private boolean namesByNumber(Row row, List<Row> below) {
        double[] names = values(row);
        boolean complete = Arrays.stream(valueFields).allMatch(field -> field == 0 || row.length(field) > 0);
        if (below.isEmpty() || !complete || Arrays.stream(names).distinct().count() < names.length) {
            return false;
        }
        if (isQuoted(row) && below.stream().noneMatch(this::isQuoted)) {
            return true;
        }
        boolean labelled = valueFields[0] > 0;
        boolean emptyCorner = row.length(0) == 0;
        if (labelled && (emptyCorner || LABEL_HEADING.matcher(row.text(0)).matches())) {
            return below.stream().noneMatch(other -> other.text(0).equals(row.text(0)));
        }
        boolean ascending = ascends(names);
        if (names.length < 2 || !isWhole(names) || !(ascending || areYears(names))) {
            return labelled && names.length >= TELLING_RUN && ascending && isRare(below, HeaderClues::ascends);
        }
        boolean textCorner = !labelled && row.number(0, sheet.numbers) == Numbers.TEXT;
        if (textCorner || (areYears(names) && isRare(below, HeaderClues::areYears))) {
            return true;
        }
        // Where columns have no names, pandas numbers them from 0.
        boolean fromZero = names[0] == 0 && names[names.length - 1] == names.length - 1;
        if (fromZero && emptyCorner && new Column(below, 0, sheet.numbers).isWholeNumbers()) {
            return true;
        }
        boolean unlikeData = isRare(below, HeaderClues::isWhole)
                || (names.length >= TELLING_RUN && isRare(below, HeaderClues::ascends));
        boolean isHeader =
                unlikeData && (fromZero ? names.length > 2 : (labelled || emptyCorner) && names.length >= TELLING_RUN);
        if (isHeader || (unlikeData && (fromZero || labelled || emptyCorner))) {
            sheet.source.warn("line " + row.line() + " holds rising whole numbers, and was read as "
                    + (isHeader
                            ? "a header; if it is data, give --no-header"
                            : "data; if it is a header, give --header"));
        }
        return isHeader;
    }

    private double[] values(Row row) {
        return Arrays.stream(valueFields)
                .mapToDouble(field -> row.number(field, sheet.numbers))
                .filter(value -> value > Numbers.TEXT)
                .toArray();
    }

    private boolean isQuoted(Row row) {
        return row.quoted(valueFields[valueFields.length - 1])
                && Arrays.stream(valueFields)
                        .allMatch(field -> field == 0
                                || (row.quoted(field) && !row.text(field).contains(",")));
    }

    /** Whether fewer than a quarter of the rows have a trait. */
    private boolean isRare(List<Row> rows, Predicate<double[]> trait) {
        return 4
                        * rows.stream()
                                .map(this::values)
                                .filter(values -> values.length > 1 && trait.test(values))
                                .count()
                < rows.size();
    }

    private static boolean ascends(double[] values) {
        return IntStream.range(1, values.length).allMatch(i -> values[i] > values[i - 1]);
    }

    private static boolean isWhole(double[] values) {
        return Arrays.stream(values).allMatch(value -> value == Math.rint(value));
    }

    private static boolean areYears(double[] values) {
        return Arrays.stream(values).allMatch(value -> value >= FIRST_YEAR && value <= LAST_YEAR);
    }
}
