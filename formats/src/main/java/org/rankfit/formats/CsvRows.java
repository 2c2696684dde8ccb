package org.rankfit.formats;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes delimited text, field by field. A failure to write is an {@link UncheckedIOException}. */
public final class CsvRows implements RowWriter {
    /** Whole numbers below this are written without a point or an exponent. */
    private static final double LARGEST_PLAIN = 1e15;

    private static final List<String> OTHER_DELIMITERS = List.of(";", "\t", "|", "::");

    private final Writer out;
    private final CsvWriter csv;
    private final List<String> fields = new ArrayList<>();
    private boolean inHeader;

    CsvRows(Writer out, char delimiter) {
        this.out = out;
        csv = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new QuoteStrategy() {
                    // Quotes show that a number is a name, and keep other delimiters from splitting a label.
                    @Override
                    public boolean quoteValue(int line, int field, String value) {
                        return (inHeader && Numbers.isPlain(value))
                                || OTHER_DELIMITERS.stream().anyMatch(value::contains);
                    }
                })
                .build(out);
    }

    /** Returns rows for standard output. Flush them at the end. */
    public static CsvRows printing(Writer out) {
        return new CsvRows(out, ',');
    }

    /** Returns the label that a field written by {@link #label} stands for. */
    public static String labelOf(String field) {
        return Labels.unescape(field);
    }

    /** Writes a whole row of column names. */
    public CsvRows header(String... names) {
        Arrays.stream(names).forEach(this::label);
        inHeader = true;
        endRow();
        inHeader = false;
        return this;
    }

    /** Adds text. If it starts like a formula it gets an apostrophe, which reading removes. */
    @Override
    public CsvRows label(String text) {
        fields.add(Labels.escape(text));
        return this;
    }

    /** Adds a number, with enough digits to be read back exactly. */
    @Override
    public CsvRows number(double value) {
        fields.add(format(value));
        return this;
    }

    /** Ends the row. */
    @Override
    public CsvRows endRow() {
        csv.writeRecord(fields);
        fields.clear();
        return this;
    }

    /** Passes on all finished rows. */
    public void flush() {
        try {
            csv.flush();
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String format(double value) {
        return value == Math.rint(value) && Math.abs(value) < LARGEST_PLAIN
                ? Long.toString((long) value)
                : Double.toString(value);
    }
}
