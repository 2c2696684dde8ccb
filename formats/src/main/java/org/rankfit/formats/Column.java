package org.rankfit.formats;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What one column of some sampled rows holds. */
final class Column {
    /** A number with a unit or a sign that we do not read, such as 12%, $5 or (3.2). */
    private static final Pattern DRESSED_NUMBER =
            Pattern.compile("[^\\p{L}\\p{N}#]{0,3}\\p{Nd}[\\p{Nd}.,]*+ ?\\D{0,4}");

    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
    /** Unix times from 1973 on have at least nine digits. */
    private static final double FIRST_TIMESTAMP = 1e8;

    private final List<String> fields;
    private final double[] values;
    private final int texts;
    private final int gaps;

    Column(List<Row> rows, int field, Numbers numbers) {
        fields = rows.stream().map(row -> row.text(field)).toList();
        double[] all =
                rows.stream().mapToDouble(row -> row.number(field, numbers)).toArray();
        values = Arrays.stream(all).filter(value -> value > Numbers.TEXT).toArray();
        gaps = (int) Arrays.stream(all).filter(Double::isNaN).count();
        texts = all.length - values.length - gaps;
    }

    boolean isText() {
        return texts > values.length;
    }

    /** Whether this is text that was meant as numbers, and so must be refused rather than passed over. */
    boolean isDressedNumbers() {
        return 2 * fields.stream().filter(DRESSED_NUMBER.asMatchPredicate()).count() > fields.size() - gaps;
    }

    boolean isEmpty() {
        return fields.stream().allMatch(String::isEmpty);
    }

    boolean hasGap() {
        return gaps > 0;
    }

    boolean hasRepeats() {
        return new HashSet<>(fields).size() < fields.size();
    }

    boolean isWholeNumbers() {
        return values.length == fields.size() && Arrays.stream(values).allMatch(v -> v >= 0 && v == Math.rint(v));
    }

    boolean couldBeIds() {
        return isText() ? !fields.contains("") : isWholeNumbers();
    }

    /** Whether the column counts up by ones, from any start. */
    boolean isCounter() {
        return isWholeNumbers() && IntStream.range(0, values.length).allMatch(i -> values[i] == values[0] + i);
    }

    boolean isTimes() {
        return (isWholeNumbers() && Arrays.stream(values).allMatch(value -> value >= FIRST_TIMESTAMP))
                || fields.stream().allMatch(DATE.asMatchPredicate());
    }
}
