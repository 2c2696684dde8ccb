package org.rankfit.cli;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names standard output in a failure to write it, and keeps that failure, since a PrintWriter swallows it. */
final class StandardOutput extends FilterOutputStream {

    private @Nullable IOException failure;

    StandardOutput(OutputStream out) {
        super(out);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            failure = new IOException("cannot write to standard output: " + e.getMessage(), e);
            throw failure;
        }
    }

    Optional<IOException> failure() {
        return Optional.ofNullable(failure);
    }
}
