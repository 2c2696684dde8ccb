package org.rankfit.formats;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a header from a row of data, by what it holds in the columns of numbers. */
final class HeaderClues {
    /** Six random values ascend once in 720 times. */
    private static final int TELLING_RUN = 6;

    private static final Pattern CORNER = Pattern.compile(
            "(?i)|(.*[ _])?(id|name|label|index|row|user|item|sample|gene|country|region|city|date|time|year|product)");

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
        // R quotes its headers. Under a plain row,col,value, a further field is more likely half of a number such as
        // 1,5.
        boolean namesTriplets = sheet.isSeparatedBy(Delimiter.COMMA) && line.size() == 3 && !line.quoted(0);
        if (namesTriplets
                && !line.isComment()
                && TripletColumns.byName(line.texts(), 3).isPresent()) {
            return line.texts();
        }
        Row row = aligned(line);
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
    private Row aligned(Row line) {
        Row row = new Row();
        row.clear(line.line());
        if (line.size() == filled - 1
                && (line.size() > 1 || line.quoted(0))
                && !line.text(0).startsWith("#")) {
            row.add("", false);
        }
        boolean hashIsField =
                sheet.isSeparatedBy(Delimiter.WHITESPACE) && line.text(0).equals("#");
        for (int field = hashIsField ? 1 : 0; field < line.size(); field++) {
            boolean commented = field == 0 && line.isComment() && line.length(0) > 1 && width > 1;
            row.add(line.text(field).substring(commented ? 1 : 0), line.quoted(field));
        }
        return row;
    }

    /** Distinct numbers are names if the corner says so, or if they have a trait of names that the rows below lack. */
    private boolean namesByNumber(Row row, List<Row> below) {
        double[] names = values(row);
        boolean complete = Arrays.stream(valueFields).allMatch(field -> field == 0 || row.length(field) > 0);
        if (below.isEmpty() || !complete || Arrays.stream(names).distinct().count() < names.length) {
            return false;
        }
        String corner = row.text(0);
        boolean labelled = valueFields[0] > 0;
        // Where columns have no names, pandas numbers them from 0.
        boolean counting = rises(row) && IntStream.range(0, names.length).allMatch(i -> names[i] == i);
        boolean cornerTells = labelled
                ? CORNER.matcher(corner).matches()
                        && below.stream().noneMatch(other -> other.text(0).equals(corner))
                : (rises(row) && sheet.numbers.parse(corner) == Numbers.TEXT)
                        || (counting && corner.isEmpty() && new Column(below, 0, sheet.numbers).isWholeNumbers());
        if (cornerTells || standsOut(row, below, this::isQuoted) || standsOut(row, below, this::isYears)) {
            return true;
        }
        boolean telling = names.length >= TELLING_RUN;
        boolean unlikeData = rises(row)
                && (counting || labelled || corner.isEmpty())
                && (standsOut(row, below, this::isWhole) || (telling && standsOut(row, below, this::rises)));
        boolean isHeader = unlikeData && (telling || (counting && names.length > 2));
        if (unlikeData) {
            String reading = isHeader ? "a header; if it is data, give --no-" : "data; if it is a header, give --";
            sheet.source.warn("line " + row.line() + " holds rising numbers, and was read as " + reading + "header");
        }
        return isHeader;
    }

    /** Whether a row has a trait that fewer than a quarter of the rows below have. */
    private static boolean standsOut(Row row, List<Row> below, Predicate<Row> trait) {
        return trait.test(row) && 4 * below.stream().filter(trait).count() < below.size();
    }

    private double[] values(Row row) {
        return Arrays.stream(valueFields)
                .mapToDouble(field -> row.number(field, sheet.numbers))
                .filter(value -> value > Numbers.TEXT)
                .toArray();
    }

    /** A number with a comma needs its quotes anyway. */
    private boolean isQuoted(Row row) {
        IntPredicate quoted = field -> row.quoted(field) && !row.text(field).contains(",");
        return quoted.test(valueFields[valueFields.length - 1])
                && Arrays.stream(valueFields).skip(1).allMatch(quoted);
    }

    private boolean isWhole(Row row) {
        return values(row).length > 1 && Column.areWhole(values(row));
    }

    private boolean isYears(Row row) {
        return isWhole(row) && Column.areYears(values(row));
    }

    private boolean rises(Row row) {
        double[] values = values(row);
        return values.length > 1 && IntStream.range(1, values.length).allMatch(i -> values[i] > values[i - 1]);
    }
}
