package org.rankfit.bench.backends;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary file through which a child process gets its input or hands back its results. */
record ScratchFile(Path path) implements AutoCloseable {

    ScratchFile(String suffix) throws IOException {
        this(Files.createTempFile("rankfit-bench", suffix));
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }
}
