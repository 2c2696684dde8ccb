package org.rankfit.formats;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads numbers and gaps as people write them, with one decimal mark for a whole file. */
final class Numbers {
    /** What {@link #parse} returns for text. Infinite values of either sign give positive infinity. */
    static final double TEXT = Double.NEGATIVE_INFINITY;

    private static final char UNSETTLED = 0;
    private static final Set<String> GAPS = Set.of(
            "na", "n/a", "n.a.", "nan", "-nan", "+nan", "<na>", "#n/a", "#na", "null", "none", "nil", "missing", "\\n",
            "?", "-", "--", "\u2013", "\u2014", ".", "..", "...", "\u2026", ":");
    /** No number or gap in another spelling is longer. */
    private static final int MAX_LENGTH = 100;

    private static final Pattern INFINITE = Pattern.compile("[+-]?(inf|infinity|\u221e)");
    private static final String OTHER_SEPARATORS = " \u00a0\u202f'\u2019";
    private static final Pattern GROUPED_WITH_POINT = grouped(',', '.');
    private static final Pattern GROUPED_WITH_COMMA = grouped('.', ',');

    private char mark;
    private final boolean groups;
    private final boolean commaIsUsual;

    private Numbers(char mark, boolean groups, boolean commaIsUsual) {
        this.mark = mark;
        this.groups = groups;
        this.commaIsUsual = commaIsUsual;
    }

    /** Returns a reader with this decimal mark, which also takes separators between thousands. */
    static Numbers withMark(char mark) {
        return new Numbers(mark, true, false);
    }

    /**
     * Settles the decimal mark from a file's first rows. If those do not tell, the first fraction in the file does.
     *
     * @param commaIsUsual whether 1,234 is a fraction if nothing says otherwise, as it is between semicolons
     */
    static Numbers settle(Source source, List<Row> sample, boolean commaIsUsual) {
        Numbers point = withMark('.');
        Numbers comma = withMark(',');
        int pointVotes = 0;
        int commaVotes = 0;
        for (Row row : sample) {
            for (int field = 0; field < row.size(); field++) {
                boolean withPoint = Double.isFinite(row.number(field, point));
                boolean withComma = Double.isFinite(row.number(field, comma));
                pointVotes += withPoint && !withComma ? 1 : 0;
                commaVotes += withComma && !withPoint ? 1 : 0;
            }
        }
        if (pointVotes + commaVotes > 0) {
            return commaVotes > pointVotes ? comma : point;
        }
        for (Row row : sample) {
            for (int field = 0; field < row.size(); field++) {
                double value = row.number(field, point);
                if (Double.isFinite(value) && value != row.number(field, comma)) {
                    return eitherMark(source, row, field, commaIsUsual);
                }
            }
        }
        return new Numbers(UNSETTLED, false, commaIsUsual);
    }

    /** Decides on a number such as 1,234 or 1.234, where no other number shows the decimal mark. */
    private static Numbers eitherMark(Source source, Row row, int field, boolean commaIsUsual) {
        String shown = Source.quote(row.text(field));
        boolean hasComma = shown.contains(",");
        if (hasComma && !commaIsUsual) {
            throw source.error(
                    row.line(),
                    "the comma in " + shown
                            + " may mark decimals or thousands; give --decimal comma or --decimal point");
        }
        if (commaIsUsual) {
            source.warn(shown + " on line " + row.line()
                    + " was read as a fraction; if it has thousands, give --decimal " + (hasComma ? "point" : "comma"));
        }
        return new Numbers(hasComma ? ',' : '.', false, commaIsUsual);
    }

    private static Pattern grouped(char separator, char mark) {
        return Pattern.compile(
                "[+-]?[1-9]\\d{0,2}([" + separator + OTHER_SEPARATORS + "])\\d{3}(\\1\\d{3})*([" + mark + "]\\d*)?");
    }

    /** Returns whether text is a number that any program reads as one. */
    static boolean isPlain(String text) {
        return isPlain(text.toCharArray(), 0, text.length(), '.');
    }

    /** Checks for [sign] digits [mark digits] [exponent], since Java's parsers also take 2f and 0x1p3. */
    private static boolean isPlain(char[] text, int from, int to, char mark) {
        int start = afterSign(text, from, to);
        int end = afterDigits(text, start, to);
        int digits = end - start;
        if (end < to && text[end] == mark) {
            end = afterDigits(text, end + 1, to);
            digits = end - start - 1;
        }
        if (digits > 0 && end < to && (text[end] == 'e' || text[end] == 'E')) {
            int exponent = afterSign(text, end + 1, to);
            return exponent < to && afterDigits(text, exponent, to) == to;
        }
        return digits > 0 && end == to;
    }

    private static boolean isWhole(char[] text, int from, int to) {
        return afterDigits(text, afterSign(text, from, to), to) == to;
    }

    private static int afterSign(char[] text, int from, int to) {
        return from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
    }

    private static int afterDigits(char[] text, int from, int to) {
        int end = from;
        while (end < to && text[end] >= '0' && text[end] <= '9') {
            end++;
        }
        return end;
    }

    boolean usesComma() {
        return mark == ',';
    }

    /** Returns a finite number, NaN for a gap, positive infinity for an infinite value, or {@link #TEXT}. */
    double parse(char[] text, int offset, int length) {
        if (length == 0) {
            return Double.NaN;
        }
        if (isPlain(text, offset, offset + length, '.') && (mark == '.' || isWhole(text, offset, offset + length))) {
            return positiveIfInfinite(JavaDoubleParser.parseDouble(text, offset, length));
        }
        return length > MAX_LENGTH ? TEXT : parseSpelling(new String(text, offset, length));
    }

    private double parseSpelling(String field) {
        String text = field.replace('\u2212', '-');
        if (mark == UNSETTLED) {
            settleOn(text);
        }
        if (isPlain(text.toCharArray(), 0, text.length(), usesComma() ? ',' : '.')) {
            return positiveIfInfinite(JavaDoubleParser.parseDouble(text.replace(',', '.')));
        }
        String word = text.toLowerCase(Locale.ROOT);
        if (GAPS.contains(word)) {
            return Double.NaN;
        }
        if (word.equals("true") || word.equals("false")) {
            return word.equals("true") ? 1 : 0;
        }
        Matcher grouped = (usesComma() ? GROUPED_WITH_COMMA : GROUPED_WITH_POINT).matcher(text);
        if (grouped.matches() && (groups || OTHER_SEPARATORS.contains(grouped.group(1)))) {
            return JavaDoubleParser.parseDouble(
                    text.replace(grouped.group(1), "").replace(',', '.'));
        }
        return INFINITE.matcher(word).matches() ? Double.POSITIVE_INFINITY : TEXT;
    }

    private void settleOn(String text) {
        if (text.indexOf('.') >= 0 && isPlain(text)) {
            mark = '.';
        } else if (text.indexOf(',') >= 0
                && isPlain(text.replace(',', '.'))
                && (commaIsUsual || !GROUPED_WITH_POINT.matcher(text).matches())) {
            mark = ',';
        }
    }

    private static double positiveIfInfinite(double value) {
        return value == TEXT ? Double.POSITIVE_INFINITY : value;
    }

    /** Says why a field is not a measurement, and how to mend it. */
    String complaint(String field) {
        char[] text = field.toCharArray();
        String shown = Source.quote(field);
        if (parse(text, 0, text.length) != TEXT) {
            return shown + " is infinite; leave the cell empty if it is a gap";
        }
        if (Stream.of('.', ',').anyMatch(other -> withMark(other).parse(text, 0, text.length) != TEXT)) {
            return shown + " does not fit the decimal mark of the other numbers; write them all one way, or give"
                    + " --decimal point or --decimal comma";
        }
        return shown + " is not a number; write a plain number, or leave the cell empty for a gap";
    }
}
