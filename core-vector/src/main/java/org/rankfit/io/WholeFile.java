package org.rankfit.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a file whole or not at all: into a {@link Draft}, which takes its name once it is safely on the disk. */
public final class WholeFile {
    private static final int BUFFER_BYTES = 1 << 16;

    private WholeFile() {}

    /** An action that may fail as input and output do. */
    @FunctionalInterface
    public interface IOConsumer<T> {
        /** Performs the action. */
        void accept(T value) throws IOException;
    }

    /**
     * Replaces {@code file} by what {@code content} writes, which may close its stream. A link is followed, and an
     * older file keeps its permissions. If anything fails, the older file is left as it was.
     */
    public static void write(Path file, IOConsumer<OutputStream> content) throws IOException {
        boolean exists = Files.exists(file);
        if (exists && !Files.isRegularFile(file)) {
            // A pipe or a device has no older contents, and must not be renamed over.
            stream(Files.newOutputStream(file), content);
            return;
        }
        if (exists && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        try (Draft draft = Draft.of(file)) {
            stream(Files.newOutputStream(draft.path(), StandardOpenOption.CREATE_NEW), content);
            try (FileChannel channel = FileChannel.open(draft.path(), StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            draft.inheritPermissions();
            draft.commit();
        }
    }

    private static void stream(OutputStream out, IOConsumer<OutputStream> content) throws IOException {
        try (OutputStream buffered = new BufferedOutputStream(out, BUFFER_BYTES)) {
            content.accept(buffered);
        }
    }
}
