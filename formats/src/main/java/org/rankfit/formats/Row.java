package org.rankfit.formats;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The fields of one line, without the blanks around them. A reader fills one row again and again. */
final class Row {
    /** More digits may not fit an int. */
    private static final int MAX_DIGITS = 9;

    private char[] characters = new char[64];
    private int[] bounds = new int[8];
    private boolean[] quoted = new boolean[8];
    private int size;
    private long line;

    void clear(long newLine) {
        line = newLine;
        size = 0;
    }

    void add(String text, boolean inQuotes) {
        add(text.toCharArray(), 0, text.length(), inQuotes);
    }

    void add(char[] text, int offset, int length, boolean inQuotes) {
        int from = offset;
        int to = offset + length;
        while (from < to && isBlank(text[to - 1])) {
            to--;
        }
        // A control code that leads some text is part of a label.
        while (from < to && isBlank(text[from]) && (text[from] >= ' ' || (text[from] >= '\t' && text[from] <= '\r'))) {
            from++;
        }
        int end = bounds[size] + to - from;
        if (end > characters.length) {
            characters = Arrays.copyOf(characters, 2 * end);
        }
        if (size + 1 == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
            quoted = Arrays.copyOf(quoted, bounds.length);
        }
        System.arraycopy(text, from, characters, bounds[size], to - from);
        quoted[size] = inQuotes;
        bounds[++size] = end;
    }

    /** Control characters, spaces, no-break spaces and byte-order marks. */
    private static boolean isBlank(char character) {
        return character <= ' ' || character == '\u00a0' || character == '\ufeff';
    }

    Row copy() {
        Row copy = new Row();
        copy.characters = Arrays.copyOf(characters, bounds[size]);
        copy.bounds = Arrays.copyOf(bounds, size + 1);
        copy.quoted = Arrays.copyOf(quoted, size + 1);
        copy.size = size;
        copy.line = line;
        return copy;
    }

    long line() {
        return line;
    }

    int size() {
        return size;
    }

    /** Returns the number of fields up to the last that is not empty. */
    int filledSize() {
        int filled = size;
        while (filled > 0 && length(filled - 1) == 0) {
            filled--;
        }
        return filled;
    }

    int characterCount() {
        return bounds[size];
    }

    /** A field beyond the end of the row is empty. */
    int length(int field) {
        return field < size ? bounds[field + 1] - bounds[field] : 0;
    }

    String text(int field) {
        return field < size ? new String(characters, bounds[field], length(field)) : "";
    }

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    /** Whether the row starts with a # on its own, as a comment does and a label such as #1 does not. */
    boolean isComment() {
        return length(0) > 0 && characters[0] == '#' && !quoted[0] && (length(0) == 1 || characters[1] == ' ');
    }

    boolean quoted(int field) {
        return field < size && quoted[field];
    }

    /** Returns a field as {@link Numbers#parse} reads it. */
    double number(int field, Numbers numbers) {
        return field < size ? numbers.parse(characters, bounds[field], length(field)) : Double.NaN;
    }

    int numberCount(Numbers numbers) {
        int count = 0;
        for (int field = 0; field < size; field++) {
            count += number(field, numbers) > Numbers.TEXT ? 1 : 0;
        }
        return count;
    }

    /** A quick sign that a field holds a number, and no flag. */
    boolean endsInDigit(int field) {
        char last = length(field) == 0 ? ' ' : characters[bounds[field + 1] - 1];
        return last >= '0' && last <= '9';
    }

    /** Returns the value of a short field of digits without leading zeros, or else -1. */
    int wholeNumber(int field) {
        int length = length(field);
        if (length == 0 || length > MAX_DIGITS || (length > 1 && characters[bounds[field]] == '0')) {
            return -1;
        }
        int number = 0;
        for (int i = bounds[field]; i < bounds[field + 1]; i++) {
            int digit = characters[i] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = 10 * number + digit;
        }
        return number;
    }
}
