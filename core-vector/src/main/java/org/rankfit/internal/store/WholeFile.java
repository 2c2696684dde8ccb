package org.rankfit.internal.store;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file whole or not at all: into a draft beside it, which takes its name once it is safely on the disk. */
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
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        // Files.createTempFile would make the result private to its owner.
        Path draft = target.resolveSibling(".rankfit-" + UUID.randomUUID() + ".tmp");
        Thread cleaner = new Thread(() -> draft.toFile().delete());
        setShutdownHook(cleaner, true);
        try {
            OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
            stream(out, buffered -> {
                if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                content.accept(buffered);
            });
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            setShutdownHook(cleaner, false);
            Files.deleteIfExists(draft);
        }
    }

    private static void stream(OutputStream out, IOConsumer<OutputStream> content) throws IOException {
        try (OutputStream buffered = new BufferedOutputStream(out, BUFFER_BYTES)) {
            content.accept(buffered);
        }
    }

    /** Ctrl-C skips finally blocks, so a hook removes the draft. */
    private static void setShutdownHook(Thread hook, boolean wanted) {
        try {
            if (wanted) {
                Runtime.getRuntime().addShutdownHook(hook);
            } else {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        } catch (IllegalStateException shuttingDown) {
            // Hooks are fixed once the JVM is stopping, and a service may well save its model then.
        }
    }
}
