package org.rankfit.internal.model;

import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.loss.Link;
import org.rankfit.spi.LossFunction;

/**
 * A loss as the user asked for it, in the data's own units.
 *
 * @param mix the combined loss's λ
 * @param deviation the probit's σ, and 1 for any other loss
 * @param logisticLink whether a loss of residuals sees the logistic function of the matrix
 */
public record LossSpec(
        LossKind kind,
        OptionalDouble bandwidth,
        OptionalDouble mix,
        double deviation,
        boolean logisticLink,
        @Nullable LossFunction function) {

    public static LossSpec of(LossKind kind) {
        return new LossSpec(kind, OptionalDouble.empty(), OptionalDouble.empty(), 1, false, null);
    }

    public static LossSpec of(LossFunction function) {
        return new LossSpec(LossKind.CUSTOM, OptionalDouble.empty(), OptionalDouble.empty(), 1, false, function);
    }

    public LossSpec withKind(LossKind newKind) {
        return new LossSpec(newKind, bandwidth, mix, deviation, logisticLink, function);
    }

    public LossSpec withBandwidth(double newBandwidth) {
        return new LossSpec(kind, OptionalDouble.of(newBandwidth), mix, deviation, logisticLink, function);
    }

    public LossSpec withMix(double newMix) {
        return new LossSpec(kind, bandwidth, OptionalDouble.of(newMix), deviation, logisticLink, function);
    }

    public LossSpec withDeviation(double newDeviation) {
        return new LossSpec(kind, bandwidth, mix, newDeviation, logisticLink, function);
    }

    public LossSpec withLogisticLink() {
        return new LossSpec(kind, bandwidth, mix, deviation, true, function);
    }

    public Link link() {
        return switch (kind) {
            case LOGISTIC -> Link.LOGISTIC;
            case PROBIT -> Link.PROBIT;
            case POISSON -> Link.EXPONENTIAL;
            default -> logisticLink ? Link.LOGISTIC : Link.IDENTITY;
        };
    }
}
