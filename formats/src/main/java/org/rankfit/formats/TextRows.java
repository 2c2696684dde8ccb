package org.rankfit.formats;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits delimited text into rows, without making a string of any field. */
final class TextRows implements Rows {
    /** The characters that are looked at to find the delimiter. */
    private static final int START_LENGTH = 1 << 18;
    /** Excel's way to state the delimiter. */
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=([^\"#\r\n])\"?(?=[\r\n])");

    /** Unicode reserves this code as no character. */
    private static final char NO_QUOTE = '\uffff';

    private final Source source;
    private final Delimiter delimiter;
    private final Row row = new Row();
    private final Iterator<Row> records;
    private final int skippedLines;

    /** Reads words between blanks. A quote is a character like any other. */
    static TextRows words(Source source, Charset encoding) throws IOException {
        return new TextRows(
                source, ReadOptions.defaults().withEncoding(encoding.name()).withDelimiter("whitespace"), NO_QUOTE);
    }

    TextRows(Source source, ReadOptions options) throws IOException {
        this(source, options, '"');
    }

    private TextRows(Source source, ReadOptions options, char quote) throws IOException {
        this.source = source;
        PushbackReader text =
                new PushbackReader(new InputStreamReader(source.stream(), options.encoding.newDecoder()), START_LENGTH);
        skipLines(text, options.skipLines);
        String start = readStart(text);
        Matcher stated = SEPARATOR_LINE.matcher(start);
        boolean isStated = stated.lookingAt();
        skippedLines = options.skipLines;
        start = isStated ? start.substring(stated.end()) : start;
        if (options.delimiter != null) {
            delimiter = options.delimiter;
        } else {
            delimiter = isStated ? new Delimiter(stated.group(1), false) : Delimiter.detect(start);
        }
        text.unread(start.toCharArray());
        // Blanks around quotes need FastCSV's slower parser, so it is used only where they are seen.
        boolean padded = !delimiter.text().equals(" ")
                && (start.contains(delimiter.text() + " \"") || start.contains("\" " + delimiter.text()));
        records = CsvReader.builder()
                .fieldSeparator(delimiter.text())
                .quoteCharacter(quote)
                .trimWhitespacesAroundQuotes(padded)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Limits.LINE_LENGTH)
                .build(new Fields(), delimiter.runs() ? new TabsAsSpaces(text) : text)
                .iterator();
    }

    private static void skipLines(PushbackReader text, int count) throws IOException {
        int next = text.read();
        for (int skipped = 0; skipped < count && next >= 0; ) {
            int character = next;
            next = text.read();
            skipped += character == '\n' || (character == '\r' && next != '\n') ? 1 : 0;
        }
        if (next >= 0 && next != '\ufeff') {
            text.unread(next);
        }
    }

    private static String readStart(Reader text) throws IOException {
        char[] start = new char[START_LENGTH];
        int length = 0;
        int read = 0;
        while (read >= 0 && length < start.length) {
            read = text.read(start, length, start.length - length);
            length += Math.max(read, 0);
        }
        return new String(start, 0, length);
    }

    Delimiter delimiter() {
        return delimiter;
    }

    @Override
    public @Nullable Row next() throws IOException {
        try {
            while (records.hasNext()) {
                if (records.next().size() > 1 || row.length(0) > 0 || row.quoted(0)) {
                    return row;
                }
            }
            return null;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof InputException ours) {
                throw ours;
            }
            if ((e.getMessage() + e.getCause()).contains("buffer size")) {
                throw tooLong();
            }
            throw source.error(
                    row.line(), "a quote is not closed, or text follows it; inside quotes, write a quote twice");
        }
    }

    private InputException tooLong() {
        return source.error(
                row.line(),
                "a line may hold at most " + Limits.COLUMNS + " fields and " + Limits.LINE_LENGTH
                        + " characters; look for a quote that is not closed, or save the data as triplets");
    }

    private final class Fields extends CsvCallbackHandler<Row> {
        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return row.size();
        }

        @Override
        protected void beginRecord(long line) {
            row.clear(skippedLines + line);
        }

        @Override
        protected void addField(char[] text, int offset, int length, boolean quoted) {
            if (row.size() == Limits.COLUMNS || row.characterCount() + length > Limits.LINE_LENGTH) {
                throw tooLong();
            }
            if (length > 0 || quoted || !delimiter.runs()) {
                row.add(text, offset, length, quoted);
            }
        }

        @Override
        protected void setComment(char[] text, int offset, int length) {}

        @Override
        protected void setEmpty() {}

        @Override
        protected Row buildRecord() {
            return row;
        }
    }

    private static final class TabsAsSpaces extends FilterReader {
        TabsAsSpaces(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] text, int offset, int length) throws IOException {
            int read = super.read(text, offset, length);
            for (int i = offset; i < offset + read; i++) {
                text[i] = text[i] == '\t' ? ' ' : text[i];
            }
            return read;
        }
    }
}
