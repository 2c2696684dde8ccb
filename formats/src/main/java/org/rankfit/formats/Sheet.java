package org.rankfit.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of fields whose first part is held as a sample, from which their structure is worked out. */
final class Sheet {
    private static final int SAMPLE_ROWS = 2000;
    /** Wide tables are sampled by fewer rows, but by enough to get past their titles. */
    static final int SAMPLE_FIELDS = 50_000;

    private static final int MIN_SAMPLE_ROWS = 12;

    final Source source;
    final ReadOptions options;
    final Numbers numbers;
    final String form;
    /** The first rows, without those that are all empty. */
    final List<Row> sample;
    /** Whether the sample is the whole file. */
    final boolean sampledWhole;
    /** The columns, if the format states them. */
    final @Nullable Schema schema;

    private final @Nullable Delimiter delimiter;
    private final List<Row> held = new ArrayList<>();
    private final Rows rest;

    /** Samples rows. A spreadsheet has no delimiter. */
    Sheet(Source source, ReadOptions options, Rows rows, @Nullable Delimiter delimiter, String form)
            throws IOException {
        this.source = source;
        this.options = options;
        this.delimiter = delimiter;
        this.form = form;
        schema = rows.schema();
        long fields = 0;
        Row row = null;
        while (held.size() < (fields > SAMPLE_FIELDS ? MIN_SAMPLE_ROWS : SAMPLE_ROWS) && (row = rows.next()) != null) {
            held.add(row.copy());
            fields += row.size();
        }
        sampledWhole = row == null;
        rest = sampledWhole ? () -> null : rows;
        sample = held.stream().filter(each -> each.filledSize() > 0).toList();
        if (sample.isEmpty()) {
            throw source.error("it is empty" + (options.skipLines > 0 ? " after the skipped lines" : ""));
        }
        if (schema == null && sample.get(0).text(0).indexOf(0) >= 0) {
            throw source.error("it is not UTF-8 text, nor a known format; for UTF-16, give --encoding UTF-16LE");
        }
        numbers = Numbers.of(source, options, sample, isSeparatedBy(Delimiter.SEMICOLON));
        Limits.checkForecast(
                source,
                sample.stream().mapToLong(each -> each.numberCount(numbers)).sum());
    }

    static Sheet ofText(Source source, ReadOptions options) throws IOException {
        TextRows rows = new TextRows(source, options);
        return new Sheet(
                source, options, rows, rows.delimiter(), rows.delimiter().description());
    }

    boolean isSeparatedBy(Delimiter other) {
        return other.equals(delimiter);
    }

    /** Returns the rows of data after a line: those of the sample, or once only, all of them. */
    Body body(long lastLine, int width, boolean whole) {
        Iterator<Row> replay = held.iterator();
        return new Body(this, () -> replay.hasNext() ? replay.next() : whole ? rest.next() : null, lastLine, width);
    }

    String description() {
        return form + (numbers.usesComma() ? ", decimal commas" : "");
    }
}
