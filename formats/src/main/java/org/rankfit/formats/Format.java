package org.rankfit.formats;

import java.io.IOException;

/** The formats that can be read. A file is known by its first bytes, not by its name. */
enum Format {
    NPY,
    TEXT;

    static Format of(Source source) throws IOException {
        return source.start().startsWith("\u0093NUMPY") ? NPY : TEXT;
    }
}
