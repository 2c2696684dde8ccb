package org.rankfit.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankfit.formats.InputException;
import org.rankfit.formats.Privacy;
import org.rankfit.io.Draft;

/** Several files that appear together or not at all: each is a {@link Draft} until all are written. */
final class OutputBatch implements AutoCloseable {

    private final Privacy privacy;
    private final List<Draft> drafts = new ArrayList<>();

    /** The folders that were made for files that have not yet appeared. */
    private final List<Path> folders = new ArrayList<>();

    @FunctionalInterface
    interface Content {
        void writeTo(Path file) throws IOException;
    }

    OutputBatch(Privacy privacy) {
        this.privacy = privacy;
    }

    /** Makes a folder unless it exists. It goes again if the batch fails. */
    void folder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            folders.add(Files.createDirectory(folder));
        }
    }

    /** Writes the draft of a file, unless the file is null. */
    void write(@Nullable Path file, Content content) throws IOException {
        if (file == null) {
            return;
        }
        Path written = file;
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                // A pipe or a device has nothing to lose, and must not be renamed over.
                content.writeTo(file);
                return;
            }
            Draft draft = Draft.of(file);
            drafts.add(draft);
            written = draft.path();
            content.writeTo(written);
            draft.inheritPermissions();
            privacy.restrict(written);
        } catch (UncheckedIOException | InputException e) {
            throw new IOException(String.valueOf(e.getMessage()).replace(written.toString(), file.toString()), e);
        } catch (IOException e) {
            throw new IOException("Cannot write " + file + ": " + e.getMessage() + ".", e);
        }
    }

    /** Gives every draft its name. */
    void commit() throws IOException {
        for (Draft draft : drafts) {
            draft.commit();
        }
        folders.clear();
    }

    @Override
    public void close() throws IOException {
        drafts.forEach(Draft::close);
        for (Path folder : folders) {
            Files.deleteIfExists(folder);
        }
    }
}
