package org.rankfit.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rankfit.Fit;

/** Loads a model that the user named. One that cannot be read is bad input. */
final class ModelFiles {

    private ModelFiles() {}

    static Fit load(Path file) {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new IllegalArgumentException(
                    file + ": there is no such readable file; give a model that 'rankfit fit --model' wrote");
        }
        try {
            return Fit.load(file);
        } catch (IOException e) {
            String reason = String.valueOf(e.getMessage());
            throw new IllegalArgumentException(reason.contains(file.toString()) ? reason : file + ": " + reason, e);
        }
    }
}
