package org.rankfit.bench.experiments;

import java.util.function.DoubleFunction;
import org.rankfit.Loss;

/** One of the losses that Song and Ma compare. They state no bandwidth or mix, so there is a wide kernel and a narrow one. */
enum Contender {
    SQUARED("squared", deviation -> Loss.squared()),
    /** Their formulas have exp(−ε²), which is a bandwidth of 1. */
    WIDE_KERNEL("kernel, h = 1", deviation -> Loss.kernel().withBandwidth(1)),
    NARROW_KERNEL("kernel, h = 2σ", deviation -> Loss.kernel().withBandwidth(2 * deviation)),
    COMBINED(
            "combined, h = 2σ",
            deviation -> Loss.combined().withMix(mix(deviation)).withBandwidth(2 * deviation));

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker")
    private final DoubleFunction<Loss> loss;

    Contender(String label, DoubleFunction<Loss> loss) {
        this.label = label;
        this.loss = loss;
    }

    /** Takes σ, the standard deviation of the noise without any outliers. */
    Loss loss(double deviation) {
        return loss.apply(deviation).withLogisticLink();
    }

    /** Returns the λ at which both parts weigh about alike: near zero, the kernel loss is 2/h² times the squares. */
    static double mix(double deviation) {
        return 1 / (1 + 2 * deviation * deviation);
    }

    @Override
    public String toString() {
        return label;
    }
}
