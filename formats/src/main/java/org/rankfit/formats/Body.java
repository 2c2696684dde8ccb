package org.rankfit.formats;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows below a heading, without the notes. A comment, or text without a delimiter, is a note anywhere. Other prose
 * is one only at the foot, so it is held back until the file ends or a value follows.
 */
final class Body implements Rows {
    /** A longer run of lines without values is no foot. */
    private static final int MAX_FOOT = 1000;

    /** Starts such as "Source", "Unit: " and "(1) ", a footnote's sign, or a whole sentence. */
    private static final Pattern NOTE = Pattern.compile("(?s)(?i:sources?|(foot)?notes?)|[^:]*\\p{L} ?:( .*)?"
            + "|([*\u2020\u2021\u00a9\u00b9\u00b2\u00b3]+ ?|[(\\[]?\\w[)\\]] )\\p{L}.*|\\S+ \\S+ .*\\b\\p{Ll}+\\.");

    private static final Pattern WORDS = Pattern.compile("\\p{L}[:.]? \\p{L}");

    private final Sheet sheet;
    private final Rows rows;
    private final int width;
    private final Deque<Row> held = new ArrayDeque<>();
    private boolean releasing;
    private long lastLine;
    private long notes;
    private String firstNote = "";

    Body(Sheet sheet, Rows rows, long lastLine, int width) {
        this.sheet = sheet;
        this.rows = rows;
        this.lastLine = lastLine;
        this.width = width;
    }

    static boolean isNote(Sheet sheet, Row row, int width) {
        if (row.size() == 1 && row.number(0, sheet.numbers) == Numbers.TEXT) {
            return width > 1 || row.text(0).startsWith("#") || row.text(0).startsWith("```");
        }
        return row.isComment()
                && (row.filledSize() == 1 || !fits(row, width) || sheet.isSeparatedBy(Delimiter.WHITESPACE));
    }

    private static boolean fits(Row row, int width) {
        return row.size() >= width && row.filledSize() <= width;
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (sheet.schema != null) {
            return rows.next();
        }
        while (!releasing || held.isEmpty()) {
            Row row = rows.next();
            if (row == null) {
                held.stream().filter(note -> note.filledSize() > 0).forEach(this::passOver);
                held.clear();
                return null;
            }
            if (row.line() > lastLine && isNote(sheet, row, width)) {
                passOver(row);
            } else if (row.line() > lastLine) {
                boolean isFoot = width > 1 && held.size() < MAX_FOOT && isFoot(row);
                lastLine = row.characterCount() > 0 ? row.line() : lastLine;
                if (!isFoot && held.isEmpty()) {
                    return row;
                }
                held.add(row.copy());
                releasing = !isFoot;
            }
        }
        return held.remove();
    }

    /** A foot has no values. It opens as a note does, or with any words after a blank line or in a line that misfits. */
    private boolean isFoot(Row row) {
        if (row.size() == width && row.endsInDigit(width - 1)) {
            return false;
        }
        boolean hasText = false;
        for (int field = row.filledSize() - 1; field >= 0; field--) {
            double value = row.number(field, sheet.numbers);
            if (value > Numbers.TEXT && (field > 0 || !hasText)) {
                return !fits(row, width) && NOTE.matcher(row.text(0)).matches();
            }
            hasText |= value == Numbers.TEXT;
        }
        boolean standsApart = row.line() > lastLine + 1 || !fits(row, width);
        return !held.isEmpty()
                || (hasText && NOTE.matcher(row.text(0)).matches())
                || (hasText && standsApart && row.texts().stream().anyMatch(WORDS.asPredicate()));
    }

    private void passOver(Row note) {
        if (!note.isComment() && Delimiter.splitsIntoData(note.text(0), width)) {
            throw sheet.source.error(
                    note.line(),
                    Source.quote(note.text(0)) + " looks like data with another delimiter (read as " + sheet.form
                            + "); use one delimiter throughout, or start the line with '# ' if it is a note");
        }
        if (notes++ == 0) {
            firstNote = Source.quote(note.text(0)) + " on line " + note.line();
        }
    }

    void warnOfNotes() {
        if (notes > 0) {
            sheet.source.warn((notes == 1 ? "a line of text was" : notes + " lines of text were") + " passed over, "
                    + (notes == 1 ? "" : "starting with ") + firstNote);
        }
    }
}
