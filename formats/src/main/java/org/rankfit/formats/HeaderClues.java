package org.rankfit.formats;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a header from a row of data, by what it holds in the columns of numbers. */
final class HeaderClues {
    /** Six random values ascend once in 720 times. */
    private static final int TELLING_RUN = 6;

    private static final Pattern LABEL_HEADING = Pattern.compile(
            "(?i)(.*[ _])?(id|name|label|index|row|user|item|sample|gene|country|region|city|date|time|year|product)");

    private final Sheet sheet;
    private final int width;
    /** The width without the fields at the end that are empty in every row. */
    private final int filled;

    private final int[] valueFields;

    HeaderClues(Sheet sheet, List<Row> rows, int width) {
        this.sheet = sheet;
        this.width = width;
        filled = rows.stream()
                .filter(row -> row.size() == width)
                .mapToInt(Row::filledSize)
                .max()
                .orElse(width);
        List<Row> later = rows.subList(rows.size() / 2, rows.size());
        int[] numeric = IntStream.range(0, filled)
                .filter(field -> new Column(later, field, sheet.numbers).isMeantAsNumbers())
                .toArray();
        valueFields = numeric.length > 0 ? numeric : IntStream.range(0, filled).toArray();
    }

    boolean looksLikeData(Row row) {
        int numbers = values(row).length;
        return row.size() >= filled - 1
                && !Body.isNote(sheet, row, width)
                && (2 * numbers > valueFields.length
                        || (numbers > 1 && !sheet.isSeparatedBy(Delimiter.WHITESPACE))
                        || (numbers > 0 && row.number(0, sheet.numbers) != Numbers.TEXT));
    }

    /** Returns a name for each column if a row is a header, and otherwise none. */
    List<String> names(Row line, List<Row> below) {
        Row row = aligned(line, below);
        long texts = Arrays.stream(valueFields)
                .filter(field -> row.number(field, sheet.numbers) == Numbers.TEXT)
                .count();
        int numbers = values(row).length;
        boolean isHeader = row.size() >= filled
                && (row.filledSize() <= width || !sheet.isSeparatedBy(Delimiter.WHITESPACE))
                && 2 * (texts + numbers) + (row.length(0) == 0 ? 1 : 0) > valueFields.length
                && (texts > numbers || Boolean.TRUE.equals(sheet.options.header) || namesByNumber(row, below));
        return IntStream.range(0, isHeader ? Math.max(filled, row.filledSize()) : 0)
                .mapToObj(field -> Labels.read(sheet.source, row, field))
                .toList();
    }

    /** Drops the # of NumPy's headers, and adds the corner that R leaves out above row names. */
    private Row aligned(Row line, List<Row> below) {
        int first = sheet.isSeparatedBy(Delimiter.WHITESPACE) && line.text(0).equals("#") ? 1 : 0;
        Row row = new Row();
        row.clear(line.line());
        if (line.size() == filled - 1
                && (line.size() > 1 || line.quoted(0))
                && !line.text(0).startsWith("#")) {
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
            boolean commented = field == 0 && line.isComment() && line.length(0) > 1 && width > 1;
            row.add(line.text(field).substring(commented ? 1 : 0), line.quoted(field));
        }
        return row;
    }

    /** Distinct numbers are names if their quotes, the corner or their sequence set them apart from the rows below. */
    private boolean namesByNumber(Row row, List<Row> below) {
        double[] names = values(row);
        boolean complete = Arrays.stream(valueFields).allMatch(field -> field == 0 || row.length(field) > 0);
        if (below.isEmpty() || !complete || Arrays.stream(names).distinct().count() < names.length) {
            return false;
        }
        boolean labelled = valueFields[0] > 0;
        boolean noCorner = row.length(0) == 0;
        boolean rising = names.length > 1 && ascends(names);
        boolean years = names.length > 1 && Column.areYears(names);
        // Where columns have no names, pandas numbers them from 0.
        boolean counting = rising && IntStream.range(0, names.length).allMatch(i -> names[i] == i);
        boolean cornerTells = labelled
                ? (noCorner || LABEL_HEADING.matcher(row.text(0)).matches())
                        && below.stream().noneMatch(other -> other.text(0).equals(row.text(0)))
                : noCorner
                        ? counting && new Column(below, 0, sheet.numbers).isWholeNumbers()
                        : (rising || years) && row.number(0, sheet.numbers) == Numbers.TEXT;
        if (cornerTells
                || (isQuoted(row) && below.stream().noneMatch(this::isQuoted))
                || (years && isRare(below, Column::areYears))) {
            return true;
        }
        boolean telling = names.length >= TELLING_RUN;
        boolean unlikeData = rising
                && (counting || labelled || noCorner)
                && ((Column.areWhole(names) && isRare(below, Column::areWhole))
                        || (telling && isRare(below, HeaderClues::ascends)));
        boolean isHeader = unlikeData && (telling || (counting && names.length > 2));
        if (unlikeData) {
            sheet.source.warn("line " + row.line() + " holds rising numbers, and was read as "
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
        long count = rows.stream()
                .map(this::values)
                .filter(all -> all.length > 1 && trait.test(all))
                .count();
        return 4 * count < rows.size();
    }

    private static boolean ascends(double[] values) {
        return IntStream.range(1, values.length).allMatch(i -> values[i] > values[i - 1]);
    }
}
