package org.rankfit.formats;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What one column of some sampled rows holds. */
final class Column {
    /** A number with a unit or a sign that we do not read, such as 12%, $5 or (3.2); not 1st, nor the time 18.00.00. */
    private static final Pattern DRESSED_NUMBER = Pattern.compile(
            "[^\\p{L}\\p{N}#]{0,3}\\p{Nd}++([., ]\\p{Nd}{3}(?!\\p{Nd}))*+([.,]\\p{Nd}++)?(?!st|nd|rd|th) ?\\D{0,4}");

    /** Fewer rows show no pattern. */
    static final int TELLING_COUNT = 8;

    private static final int FIRST_YEAR = 1700;
    private static final int LAST_YEAR = 2200;

    /** Each row's field, as {@link Numbers#parse} reads it. */
    final double[] parsed;
    /** The numbers among them. */
    final double[] values;

    private final List<Row> rows;
    private final int field;
    private int gaps;

    Column(List<Row> rows, int field, Numbers numbers) {
        this.rows = rows;
        this.field = field;
        parsed = new double[rows.size()];
        double[] found = new double[rows.size()];
        int count = 0;
        for (int i = 0; i < parsed.length; i++) {
            found[count] = parsed[i] = rows.get(i).number(field, numbers);
            count += parsed[i] > Numbers.TEXT ? 1 : 0;
            gaps += Double.isNaN(parsed[i]) ? 1 : 0;
        }
        values = Arrays.copyOf(found, count);
    }

    static boolean areWhole(double[] values) {
        return Arrays.stream(values).allMatch(value -> value == Math.rint(value));
    }

    static boolean areYears(double[] values) {
        return areWhole(values) && Arrays.stream(values).allMatch(value -> value >= FIRST_YEAR && value <= LAST_YEAR);
    }

    List<String> fields() {
        return rows.stream().map(row -> row.text(field)).toList();
    }

    /** In the first column, 7 b is more likely a name than a flagged value. */
    boolean isText() {
        return parsed.length - gaps > 2 * values.length || (field == 0 && mostly(Numbers::hasFlag));
    }

    /** Past the first column, text such as 12% was meant as numbers, and so is refused rather than passed over. */
    boolean isMeantAsNumbers() {
        return !isText() || (field > 0 && mostly(DRESSED_NUMBER.asMatchPredicate()));
    }

    private boolean mostly(Predicate<String> trait) {
        return 2 * fields().stream().filter(trait).count() > parsed.length - gaps;
    }

    boolean isEmpty() {
        return values.length == 0 && fields().stream().allMatch(String::isEmpty);
    }

    boolean isAllGaps() {
        return gaps == parsed.length;
    }

    boolean hasGap() {
        return gaps > 0;
    }

    /** A line of units at the top, or of totals at the end, does not make a table of triplets. */
    boolean couldBeIds() {
        int margin = parsed.length > TELLING_COUNT ? 1 : 0;
        return isText() ? !fields().subList(margin, parsed.length - margin).contains("") : isWholeNumbers();
    }

    boolean isWholeNumbers() {
        return values.length == parsed.length && Arrays.stream(values).allMatch(v -> v >= 0 && v == Math.rint(v));
    }
}
