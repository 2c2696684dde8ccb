package org.rankfit.formats;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether a field is a number, a gap or text, with one decimal mark for a whole file. */
final class Numbers {
    /** What {@link #parse} returns for text. Infinite values of either sign give positive infinity. */
    static final double TEXT = Double.NEGATIVE_INFINITY;

    private static final char UNSETTLED = 0;
    /** No number or gap in another spelling is longer. */
    private static final int MAX_LENGTH = 100;

    /** A word for nothing, mere punctuation, a spreadsheet's error in any language, or a flag on its own. */
    private static final Pattern GAP = Pattern.compile("(?i)n/?a|n\\.a\\.|[+-]?nan|<na>|null|none|nil|missing|\\\\n"
            + "|[-\u2013\u2014.\u2026*?:]+|#n/?[adv]|#[\\p{L}\u00a1\u00bf/0_]+[!?]|\\[[cuxz]]");

    /** A value and a statistical office's flag. Letters that may be a multiple, as in 5 k or 5 bn, are no flags. */
    private static final Pattern FLAGGED = Pattern.compile(
            "(.*[\\d:.])(?: +(?:[ainvxEPR]|b?c?d?e?f?p?r?s?u?z?)| *(?:[*\u2020\u2021]+|[(\\[][a-fprsu]{1,3}[)\\]]))");

    private static final Pattern INFINITE = Pattern.compile("(?i)[+-]?(inf|infinity|\u221e)");
    private static final Pattern GROUPED_WITH_POINT = grouped(',', '.');
    private static final Pattern GROUPED_WITH_COMMA = grouped('.', ',');

    private char mark;
    /** Whether the mark is certain, so that the other of point and comma may separate thousands. */
    private final boolean certain;

    private final boolean commaIsUsual;
    private final List<String> otherGaps;
    /** A file spells its gaps in one way, so the last spelling saves most of the matching. */
    private char[] lastGap = {};

    private Numbers(char mark, boolean certain, boolean commaIsUsual, List<String> otherGaps) {
        this.mark = mark;
        this.certain = certain;
        this.commaIsUsual = commaIsUsual;
        this.otherGaps = otherGaps;
    }

    static Numbers withMark(char mark) {
        return new Numbers(mark, true, false, List.of());
    }

    /**
     * Takes the decimal mark that more of the first rows' numbers need. If none needs one, the first fraction decides.
     *
     * @param commaIsUsual whether 1,234 is a fraction if nothing says otherwise, as it is between semicolons
     */
    static Numbers of(Source source, ReadOptions options, List<Row> sample, boolean commaIsUsual) {
        if (options.decimalMark != null) {
            return new Numbers(options.decimalMark, true, commaIsUsual, options.missing);
        }
        Numbers point = withMark('.');
        Numbers comma = withMark(',');
        int[] votes = new int[2];
        String either = "";
        for (Row row : sample) {
            for (int field = 0; field < Math.min(row.size(), Sheet.SAMPLE_FIELDS); field++) {
                double withPoint = row.number(field, point);
                double withComma = row.number(field, comma);
                if (Double.isFinite(withPoint) != Double.isFinite(withComma)) {
                    votes[Double.isFinite(withPoint) ? 0 : 1]++;
                } else if (either.isEmpty() && Double.isFinite(withPoint) && withPoint != withComma) {
                    either = Source.quote(row.text(field)) + " on line " + row.line();
                }
            }
        }
        boolean certain = votes[0] + votes[1] > 0;
        char mark = certain ? (votes[1] > votes[0] ? ',' : '.') : either.contains(",") ? ',' : '.';
        String doubt = either + " may be a fraction or have thousands; give --decimal comma or --decimal point";
        if (!certain && mark == ',' && !commaIsUsual) {
            throw source.error(doubt);
        }
        if (!certain && !either.isEmpty() && commaIsUsual) {
            source.warn(doubt + ". It was read as a fraction");
        }
        return new Numbers(certain || !either.isEmpty() ? mark : UNSETTLED, certain, commaIsUsual, options.missing);
    }

    private static Pattern grouped(char separator, char mark) {
        return Pattern.compile(
                "[+-]?[1-9]\\d{0,2}([" + separator + " \u00a0\u202f'\u2019])\\d{3}(\\1\\d{3})*([" + mark + "]\\d*)?");
    }

    /** Returns whether text is a number with one decimal mark or the other. */
    static boolean isNumber(String text) {
        return Double.isFinite(withMark('.').parse(text.strip()))
                || Double.isFinite(withMark(',').parse(text.strip()));
    }

    static boolean hasFlag(String text) {
        return FLAGGED.matcher(text).matches();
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
        if (end < to && text[end] == mark && mark != UNSETTLED) {
            end = afterDigits(text, end + 1, to);
            digits = end - start - 1;
        }
        if (digits > 0 && end < to && (text[end] == 'e' || text[end] == 'E')) {
            int exponent = afterSign(text, end + 1, to);
            return exponent < to && afterDigits(text, exponent, to) == to;
        }
        return digits > 0 && end == to;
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

    /** Whether the user has named this text as a gap. */
    boolean isNamedGap(String field) {
        return otherGaps.stream().anyMatch(field::equalsIgnoreCase);
    }

    double parse(String text) {
        return parse(text.toCharArray(), 0, text.length());
    }

    /** Returns a finite number, NaN for a gap, positive infinity for an infinite value, or {@link #TEXT}. */
    double parse(char[] text, int offset, int length) {
        if (isPlain(text, offset, offset + length, mark == '.' ? mark : UNSETTLED)) {
            double value = JavaDoubleParser.parseDouble(text, offset, length);
            return value == TEXT ? Double.POSITIVE_INFINITY : value;
        }
        if (length == 0 || Arrays.equals(text, offset, offset + length, lastGap, 0, lastGap.length)) {
            return Double.NaN;
        }
        double value = length > MAX_LENGTH ? TEXT : parseSpelling(new String(text, offset, length));
        lastGap = Double.isNaN(value) ? Arrays.copyOfRange(text, offset, offset + length) : lastGap;
        return value;
    }

    private double parseSpelling(String field) {
        String text = field.replace('\u2212', '-');
        if (isPlain(text.replace(',', '.'))) {
            char own = text.contains(",") ? ',' : text.contains(".") ? '.' : mark;
            boolean tells = own != ','
                    || commaIsUsual
                    || !GROUPED_WITH_POINT.matcher(text).matches();
            mark = mark == UNSETTLED && tells ? own : mark;
            if (own == mark) {
                return withMark('.').parse(text.replace(',', '.'));
            }
        }
        if (GAP.matcher(text).matches() || isNamedGap(field)) {
            return Double.NaN;
        }
        Matcher grouped = (usesComma() ? GROUPED_WITH_COMMA : GROUPED_WITH_POINT).matcher(text);
        if (grouped.matches() && (certain || !".,".contains(grouped.group(1)))) {
            return parse(text.replace(grouped.group(1), ""));
        }
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.parseBoolean(text) ? 1 : 0;
        }
        Matcher flagged = FLAGGED.matcher(text);
        return flagged.matches()
                ? parse(flagged.group(1))
                : INFINITE.matcher(text).matches() ? -TEXT : TEXT;
    }
}
