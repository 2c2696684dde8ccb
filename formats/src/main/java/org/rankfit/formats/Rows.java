package org.rankfit.formats;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Lines of fields, from text or from a spreadsheet. */
interface Rows {
    /** Returns the next row, which the call after may overwrite, or null at the end. Blank lines of text are left out. */
    @Nullable
    Row next() throws IOException;

    /** Returns the columns, if the format states them. */
    default @Nullable Schema schema() {
        return null;
    }
}
