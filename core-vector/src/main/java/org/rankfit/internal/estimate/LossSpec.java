package org.rankfit.internal.estimate;

import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.rankfit.spi.LossFunction;

/** A loss as the user asked for it, in the data's own units. */
public record LossSpec(
        LossKind kind, OptionalDouble bandwidth, @Nullable LossFunction function) {

    public static LossSpec of(LossKind kind) {
        return new LossSpec(kind, OptionalDouble.empty(), null);
    }
}
