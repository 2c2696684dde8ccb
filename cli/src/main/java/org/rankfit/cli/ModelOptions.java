package org.rankfit.cli;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.rankfit.Loss;
import org.rankfit.Recovery;
import picocli.CommandLine.Option;

/** The options that say what is fitted. */
final class ModelOptions {

    @Option(names = "--rank", paramLabel = "N", description = "The number of components. Required.")
    private @Nullable Integer rank;

    @Option(
            names = "--loss",
            paramLabel = "NAME",
            completionCandidates = LossNames.class,
            description = "One of ${COMPLETION-CANDIDATES}. The default, auto, adapts to the noise.")
    private Loss loss = Loss.auto();

    @Option(
            names = "--bandwidth",
            paramLabel = "H",
            description = "The width of a kernel loss, in the data's units. Chosen when absent.")
    private @Nullable Double bandwidth;

    @Option(
            names = "--ridge",
            paramLabel = "X|auto",
            converter = Converters.NumberOrAuto.class,
            description = "One uniform ridge on the factors; 0 is none. The default, auto, follows the noise.")
    private @Nullable Double ridge;

    @Option(names = "--plain", description = "Fit exactly U V', with no offsets and no scaling.")
    private boolean plain;

    @Option(names = "--psd", description = "The matrix is positive semidefinite: fit X X'.")
    private boolean positiveSemidefinite;

    boolean positiveSemidefinite() {
        return positiveSemidefinite;
    }

    void applyTo(Recovery.Builder builder) {
        if (rank == null) {
            throw new IllegalArgumentException("the rank is needed; give the number of components, as in --rank 3");
        }
        builder.rank(rank).plain(plain).loss(bandwidth == null ? loss : loss.withBandwidth(bandwidth));
        if (ridge != null) {
            builder.ridge(ridge);
        }
    }

    static final class LossNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Loss.names().iterator();
        }
    }
}
