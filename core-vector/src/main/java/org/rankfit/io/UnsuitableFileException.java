package org.rankfit.io;

import java.io.IOException;

/** A file that cannot be used although it may be sound: it is of another kind, too new, or too large for the heap. */
public final class UnsuitableFileException extends IOException {
    private static final long serialVersionUID = 1L;

    /** Takes the reason, without the name of the file. */
    public UnsuitableFileException(String message) {
        super(message);
    }
}
