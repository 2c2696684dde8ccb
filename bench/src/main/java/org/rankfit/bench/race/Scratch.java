package org.rankfit.bench.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A temporary folder of files, through which child processes get their input and hand back their results. */
public record Scratch(Path folder) implements AutoCloseable {

    public Scratch() throws IOException {
        this(Files.createTempDirectory("rankfit-bench"));
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }
}
