package org.rankfit.cli.page;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A drawing that can stand in a page or in a file of its own. */
public interface Chart {

    /** One {@code svg} element that refers to nothing outside itself. */
    String svg();

    default void write(Path file) throws IOException {
        Files.writeString(file, svg());
    }
}
