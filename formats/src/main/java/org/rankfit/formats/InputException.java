package org.rankfit.formats;

/** A fault in a user's file or option. The message names the file, the place, the cause and the mend. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates an error whose message can be shown as it is. */
    public InputException(String message) {
        super(message);
    }

    InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
