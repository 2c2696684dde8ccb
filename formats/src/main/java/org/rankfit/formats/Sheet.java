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

    private final @Nullable Delimiter delimiter;
    private final List<Row> held = new ArrayList<>();
    private final Rows rest;
    private boolean flagged;

    /** Samples rows. A spreadsheet has no delimiter. */
    Sheet(Source source, ReadOptions options, Rows rows, @Nullable Delimiter delimiter, String form)
            throws IOException {
        this.source = source;
        this.options = options;
        this.delimiter = delimiter;
        this.form = form;
        long fields = 0;
        Row row;
        while ((row = rows.next()) != null) {
            held.add(row.copy());
            fields += row.size();
            if (held.size() == SAMPLE_ROWS || (fields > SAMPLE_FIELDS && held.size() >= MIN_SAMPLE_ROWS)) {
                break;
            }
        }
        sampledWhole = row == null;
        rest = sampledWhole ? () -> null : rows;
        sample = held.stream().filter(each -> each.filledSize() > 0).toList();
        if (sample.isEmpty()) {
            throw source.error("it is empty" + (options.skipLines > 0 ? " after the skipped lines" : ""));
        }
        if (sample.get(0).text(0).indexOf(0) >= 0) {
            throw source.error("it is not UTF-8 text, nor a known format; for UTF-16, give --encoding UTF-16LE");
        }
        numbers = Numbers.of(source, options, sample, isSeparatedBy(Delimiter.SEMICOLON));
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

    /** Checks that a row has {@code needed} fields, and nothing beyond {@code width}. */
    void checkWidth(Row row, int needed, int width) {
        if (row.size() < needed || (row.size() > width && row.filledSize() > width)) {
            throw source.error(
                    row.line(),
                    "it has " + row.size() + (row.size() == 1 ? " field" : " fields") + " where other lines have "
                            + width + " (read as " + form + "); "
                            + (row.size() < width
                                    ? "write every gap, as NA for example, or pass over titles with --skip-lines"
                                    : "put quotes around a field that contains the delimiter"));
        }
    }

    /** Returns a finite value, or NaN for a gap. */
    double value(Row row, int field, Heading heading) {
        double value = row.number(field, numbers);
        if (Double.isInfinite(value)) {
            String cause = "in column " + heading.nameOf(field) + ", " + numbers.complaint(row.text(field));
            if (value == Numbers.TEXT && row.line() == heading.firstDataLine()) {
                cause += ". If this line is a header, give --header; if it holds units or notes, remove it";
            } else if (value == Numbers.TEXT && field == 0) {
                cause += ". If the column holds labels, give --row-labels";
            }
            throw source.error(row.line(), cause);
        }
        if (!flagged && !Double.isNaN(value) && !row.endsInDigit(field) && Numbers.hasFlag(row.text(field))) {
            flagged = true;
            source.warn("flags after values were left out, starting with " + Source.quote(row.text(field)) + " on line "
                    + row.line());
        }
        return value;
    }

    String description() {
        return form + (numbers.usesComma() ? ", decimal commas" : "");
    }
}
