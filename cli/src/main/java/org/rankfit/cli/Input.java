package org.rankfit.cli;

import java.nio.file.Path;
import java.util.List;
import org.rankfit.Fit;
import org.rankfit.Problem;

/** A problem as it was read from the user's files, which also decide how its results are laid out. */
interface Input extends AutoCloseable {

    Problem problem();

    /** Returns the measured values, for reading only. */
    double[] values();

    /** Returns a sentence on how the files were read. */
    String description();

    List<String> warnings();

    void writeEstimate(Path file, Fit fit);

    @Override
    default void close() {}
}
