package org.rankfit.cli;

import org.jspecify.annotations.Nullable;
import org.rankfit.Recovery;
import picocli.CommandLine.Option;

/** The options that say what is fitted. */
final class ModelOptions {

    @Option(
            names = "--rank",
            paramLabel = "N|auto",
            converter = Converters.IntegerOrAuto.class,
            description = "The number of components, beside any offsets. The default, auto, finds it from the data.")
    private @Nullable Integer rank;

    @Option(names = "--plain", description = "Fit exactly U V', with no offsets and no scaling.")
    private boolean plain;

    @Option(names = "--psd", description = "The matrix is positive semidefinite: fit X X'.")
    private boolean positiveSemidefinite;

    boolean positiveSemidefinite() {
        return positiveSemidefinite;
    }

    void applyTo(Recovery.Builder builder) {
        if (rank != null) {
            builder.rank(rank);
        }
        builder.plain(plain);
    }
}
