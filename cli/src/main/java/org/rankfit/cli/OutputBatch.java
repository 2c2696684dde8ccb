package org.rankfit.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.rankfit.formats.InputException;

/** Several files that appear together or not at all: each is a draft beside its target until all are written. */
final class OutputBatch implements AutoCloseable {

    /** A draft keeps this much of the end of its name: enough for the extension, which chooses the format. */
    private static final int NAME_ENDING = 16;

    private final Map<Path, Path> targetOfDraft = new LinkedHashMap<>();

    @FunctionalInterface
    interface Content {
        void writeTo(Path file) throws IOException;
    }

    /** Writes the draft of a file, unless the file is null. */
    void write(@Nullable Path file, Content content) throws IOException {
        if (file == null) {
            return;
        }
        // A pipe or a device has nothing to lose, and must not be renamed over.
        Path draft = Files.exists(file) && !Files.isRegularFile(file) ? file : newDraft(file);
        try {
            content.writeTo(draft);
        } catch (UncheckedIOException | InputException e) {
            throw new IOException(String.valueOf(e.getMessage()).replace(draft.toString(), file.toString()), e);
        } catch (IOException e) {
            throw new IOException("Cannot write " + file + ": " + e.getMessage() + ".", e);
        }
    }

    /** Gives every draft its name. */
    void commit() throws IOException {
        for (Map.Entry<Path, Path> entry : targetOfDraft.entrySet()) {
            Files.move(entry.getKey(), entry.getValue(), StandardCopyOption.ATOMIC_MOVE);
        }
        targetOfDraft.clear();
    }

    @Override
    public void close() throws IOException {
        for (Path draft : targetOfDraft.keySet()) {
            Files.deleteIfExists(draft);
        }
    }

    private Path newDraft(Path file) throws IOException {
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        String name = String.valueOf(file.getFileName());
        String ending = name.substring(Math.max(0, name.length() - NAME_ENDING)).replaceAll("[^\\w.]", "_");
        Path draft = target.resolveSibling(".rankfit-" + UUID.randomUUID() + "-" + ending);
        targetOfDraft.put(draft, target);
        // Ctrl-C skips close.
        draft.toFile().deleteOnExit();
        if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(Files.createFile(draft), Files.getPosixFilePermissions(target));
        }
        return draft;
    }
}
