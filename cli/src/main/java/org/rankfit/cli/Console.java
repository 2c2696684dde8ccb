package org.rankfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Standard output and standard error, in UTF-8, with no control code from users' text. */
final class Console {

    /** Control codes beside tabs and line ends, and the marks that reorder text. */
    private static final Pattern CONTROL =
            Pattern.compile("(?!\\r\\n)[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\\n\\t]]");

    /** Goes to the start of the line and erases it. */
    private static final String ERASE_LINE = "\r\033[K";

    private final StandardOutput stream;
    private final Writer out;
    private final boolean outIsTerminal;
    private final PrintWriter err;
    private final boolean errIsTerminal;
    private boolean statusShown;

    Console(OutputStream out, boolean outIsTerminal, OutputStream err, boolean errIsTerminal) {
        stream = new StandardOutput(out);
        this.out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
        this.outIsTerminal = outIsTerminal;
        this.err = new PrintWriter(err, false, UTF_8);
        this.errIsTerminal = errIsTerminal;
    }

    /** Prints a result. Control codes are spelt out as JSON spells them, so that JSON keeps its meaning. */
    void print(String text) throws IOException {
        clearStatus();
        out.write(visible(text.stripTrailing()) + System.lineSeparator());
        out.flush();
    }

    void printError(String text) {
        clearStatus();
        err.println(visible(text.stripTrailing()));
        err.flush();
    }

    void warn(String sentence) {
        printError("warning: " + sentence);
    }

    /** Returns standard output itself. Pass users' text through {@link #label}, and flush. */
    Writer dataWriter() {
        return out;
    }

    /** Returns a label as it is for another program, and made harmless for a terminal. */
    String label(String label) {
        return outIsTerminal ? visible(label) : label;
    }

    PrintWriter helpWriter() {
        return new PrintWriter(out, true);
    }

    /** Returns why standard output could not be written, if so. */
    Optional<IOException> outputFailure() {
        return stream.failure();
    }

    /** Shows a line on a terminal, until the next one or any other output replaces it. */
    void showStatus(String line) {
        if (errIsTerminal) {
            err.print(ERASE_LINE + visible(line));
            err.flush();
            statusShown = true;
        }
    }

    private void clearStatus() {
        if (statusShown) {
            err.print(ERASE_LINE);
            err.flush();
            statusShown = false;
        }
    }

    private static String visible(String text) {
        return CONTROL.matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(
                        String.format(Locale.ROOT, "\\u%04x", (int) code.group().charAt(0))));
    }
}
