package org.rankfit.cli;

import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Loss;
import org.rankfit.Recovery;
import picocli.CommandLine.Option;

/** The options that say what is minimised: the loss and the penalties. */
final class ObjectiveOptions {

    @Option(
            names = "--loss",
            paramLabel = "LOSS",
            completionCandidates = LossNames.class,
            description = "One of ${COMPLETION-CANDIDATES}. The default, auto, adapts to the noise.")
    private Loss loss = Loss.auto();

    @Option(
            names = "--bandwidth",
            paramLabel = "H",
            description = "The width of a kernel loss, in the data's units. Chosen when absent.")
    private @Nullable Double bandwidth;

    @Option(
            names = "--mix",
            paramLabel = "LAMBDA",
            description = "The combined loss's weight on squares, from 0 to 1. Chosen when absent.")
    private @Nullable Double mix;

    @Option(names = "--sigma", paramLabel = "X", description = "The probit loss's noise. The default is 1.")
    private @Nullable Double sigma;

    @Option(
            names = "--logistic-link",
            description = "The values measure 1/(1 + exp(-M)). It goes with any loss of residuals.")
    private boolean logisticLink;

    @Option(
            names = "--ridge",
            paramLabel = "X|auto",
            converter = Converters.NumberOrAuto.class,
            description = "One uniform ridge on the factors; 0 is none. The default, auto, follows the noise.")
    private @Nullable Double ridge;

    @Option(names = "--matrix-ridge", paramLabel = "ETA", description = "Add ETA/2 |M|^2, as for 1-bit data.")
    private double matrixRidge;

    @Option(
            names = "--balance",
            paramLabel = "MU",
            description = "Add MU/4 |U'U - V'V|^2, which evens out the factors.")
    private double balance;

    boolean namesLoss() {
        return !loss.name().equals(Loss.auto().name());
    }

    /** Returns whether any option but the loss's name is set. */
    boolean isGiven() {
        return Stream.of(bandwidth, mix, sigma, ridge).anyMatch(Objects::nonNull)
                || logisticLink
                || matrixRidge != 0
                || balance != 0;
    }

    void applyTo(Recovery.Builder builder) {
        builder.loss(loss()).matrixRidge(matrixRidge).balance(balance);
        if (ridge != null) {
            builder.ridge(ridge);
        }
    }

    private Loss loss() {
        if (sigma != null && !loss.name().equals("probit")) {
            throw new IllegalArgumentException("--sigma is the probit loss's; add --loss probit");
        }
        Loss tuned = sigma == null ? loss : Loss.probit(sigma);
        tuned = bandwidth == null ? tuned : tuned.withBandwidth(bandwidth);
        tuned = mix == null ? tuned : tuned.withMix(mix);
        return logisticLink ? tuned.withLogisticLink() : tuned;
    }

    static final class LossNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Loss.names().iterator();
        }
    }
}
