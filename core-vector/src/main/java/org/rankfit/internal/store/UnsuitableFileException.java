package org.rankfit.internal.store;

import java.io.IOException;

/** A file that cannot be used although it may be sound: it is of another kind, too new, or too large for the heap. */
final class UnsuitableFileException extends IOException {
    private static final long serialVersionUID = 1L;

    UnsuitableFileException(String message) {
        super(message);
    }
}
