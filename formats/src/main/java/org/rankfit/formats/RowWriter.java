package org.rankfit.formats;

/** Takes the rows of an output, field by field. A failure to write is an {@link java.io.UncheckedIOException}. */
public interface RowWriter {
    /** Adds text. */
    RowWriter label(String text);

    /** Adds a number, which can be read back exactly. */
    RowWriter number(double value);

    /** Ends the row. */
    RowWriter endRow();
}
