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
    private static final int SAMPLE_FIELDS = 50_000;

    private static final int MIN_SAMPLE_ROWS = 12;

    final Source source;
    final ReadOptions options;
    final Numbers numbers;
    /** The first rows, without those that are all empty. */
    final List<Row> sample;
    /** Whether the sample is the whole file. */
    final boolean sampledWhole;

    private final @Nullable Delimiter delimiter;
    private final String form;
    private final Iterator<Row> replay;
    private final Rows rest;
    private int notes;
    private String firstNote = "";

    /** Samples rows. A spreadsheet has no delimiter. */
    Sheet(Source source, ReadOptions options, Rows rows, @Nullable Delimiter delimiter, String form)
            throws IOException {
        this.source = source;
        this.options = options;
        this.delimiter = delimiter;
        this.form = form;
        List<Row> held = new ArrayList<>();
        long fields = 0;
        Row row;
        while ((row = rows.next()) != null) {
            if (row.line() > options.skipLines) {
                held.add(row.copy());
                fields += row.size();
            }
            if (held.size() == SAMPLE_ROWS || (fields > SAMPLE_FIELDS && held.size() >= MIN_SAMPLE_ROWS)) {
                break;
            }
        }
        sampledWhole = row == null;
        sample = held.stream().filter(each -> each.filledSize() > 0).toList();
        if (sample.isEmpty()) {
            throw source.error("it is empty" + (options.skipLines > 0 ? " after the skipped lines" : ""));
        }
        if (sample.get(0).text(0).indexOf(0) >= 0) {
            throw source.error("it is not UTF-8 text, nor a known format; for UTF-16, give --encoding UTF-16LE");
        }
        replay = held.iterator();
        rest = sampledWhole ? () -> null : rows;
        numbers = options.decimalMark != null
                ? Numbers.withMark(options.decimalMark)
                : Numbers.settle(source, sample, Delimiter.SEMICOLON.equals(delimiter));
    }

    static Sheet ofText(Source source, ReadOptions options) throws IOException {
        TextRows rows = new TextRows(source, options);
        return new Sheet(
                source, options, rows, rows.delimiter(), rows.delimiter().description());
    }

    boolean isSeparatedBy(Delimiter other) {
        return other.equals(delimiter);
    }

    /** Returns the next row after line {@code headerLine}, or null. Notes among rows of this width are passed over. */
    @Nullable
    Row next(long headerLine, int width) throws IOException {
        while (true) {
            Row row = replay.hasNext() ? replay.next() : rest.next();
            if (row == null || (row.line() > headerLine && !isNote(row, width))) {
                return row;
            }
            if (row.line() > headerLine) {
                passOver(row, width);
            }
        }
    }

    private void passOver(Row note, int width) {
        String shown = Source.quote(note.text(0));
        if (!note.isComment() && Delimiter.anySplitsIntoData(note.text(0), width)) {
            throw source.error(
                    note.line(),
                    shown + " looks like data with another delimiter (read as " + form
                            + "); use one delimiter throughout, or start the line with '# ' if it is a note");
        }
        if (notes++ == 0) {
            firstNote = shown + " on line " + note.line();
        }
    }

    /** A note is a comment, or a line of text that has no delimiter. */
    boolean isNote(Row row, int width) {
        if (row.size() == 1 && row.number(0, numbers) == Numbers.TEXT) {
            return width > 1 || row.text(0).startsWith("#") || row.text(0).startsWith("```");
        }
        return row.isComment() && (row.size() != width || isSeparatedBy(Delimiter.WHITESPACE));
    }

    /** Checks that a row has {@code needed} fields, and nothing beyond {@code width}. */
    void checkWidth(Row row, int needed, int width, Heading heading) {
        if (row.size() >= needed && (row.size() <= width || row.filledSize() <= width)) {
            return;
        }
        // The first line of data sets the width, unless it is outvoted.
        if (row.line() == heading.firstDataLine() && linesOf(row.size()) >= linesOf(width)) {
            for (Row other : heading.body()) {
                if (other.size() != row.size()) {
                    throw ragged(other, row.size());
                }
            }
        }
        throw ragged(row, width);
    }

    private long linesOf(int width) {
        return sample.stream().filter(row -> row.size() == width).count();
    }

    private InputException ragged(Row row, int width) {
        return source.error(
                row.line(),
                "it has " + row.size() + (row.size() == 1 ? " field" : " fields") + " where other lines have " + width
                        + " (read as " + form + "); "
                        + (row.size() < width
                                ? "write every gap, as NA for example, or pass over titles with --skip-lines"
                                : "put quotes around a field that contains the delimiter"));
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
        return value;
    }

    /** Ends the reading: warns of the notes that were passed over, and describes the fields. */
    String finish() {
        if (notes > 0) {
            source.warn((notes == 1 ? "a line of text was" : notes + " lines of text were") + " passed over, "
                    + (notes == 1 ? "" : "starting with ") + firstNote);
        }
        return form + (numbers.usesComma() ? ", decimal commas" : "");
    }
}
