package org.rankfit;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.rankfit.internal.estimate.LossKind;
import org.rankfit.internal.estimate.LossSpec;
import org.rankfit.spi.LossFunction;

/** How a fit weighs the differences between its predictions and the measurements. Immutable. */
public final class Loss {

    private static final List<Loss> NAMED = Arrays.stream(LossKind.values())
            .filter(kind -> kind != LossKind.CUSTOM)
            .map(Loss::new)
            .toList();

    private final LossSpec spec;

    private Loss(LossSpec spec) {
        this.spec = spec;
    }

    private Loss(LossKind kind) {
        this(LossSpec.of(kind));
    }

    /** Returns the default, which leaves the choice to the fit. */
    public static Loss auto() {
        return new Loss(LossKind.AUTO);
    }

    /** Returns the kernel loss with a kernel that widens in the tails. It learns the noise's shape, whatever that is. */
    public static Loss adaptive() {
        return new Loss(LossKind.ADAPTIVE);
    }

    /** Returns the kernel loss as Song and Ma publish it, with a term that pins the offset that it cannot see. */
    public static Loss kernel() {
        return new Loss(LossKind.KERNEL);
    }

    /** Returns ½ Σ r², the fastest loss, and the best under Gaussian noise. */
    public static Loss squared() {
        return new Loss(LossKind.SQUARED);
    }

    /** Returns Huber's loss, which turns from squared to linear at 1.345 noise scales. */
    public static Loss huber() {
        return new Loss(LossKind.HUBER);
    }

    /** Returns the Cauchy loss, two noise scales wide, which all but ignores gross outliers. */
    public static Loss cauchy() {
        return new Loss(LossKind.CAUCHY);
    }

    /** Returns the absolute value, with its corner rounded over a tenth of a noise scale. */
    public static Loss l1() {
        return new Loss(LossKind.L1);
    }

    /** Returns a loss of your own, named {@code custom}. */
    public static Loss of(LossFunction function) {
        return new Loss(new LossSpec(LossKind.CUSTOM, OptionalDouble.empty(), Objects.requireNonNull(function)));
    }

    /** Returns the loss with one of the {@link #names}. */
    public static Loss named(String name) {
        return Names.find("loss", name, NAMED, Loss::name);
    }

    /** Returns the names of the built-in losses. */
    public static List<String> names() {
        return NAMED.stream().map(Loss::name).toList();
    }

    /** Returns this kernel loss with a fixed bandwidth, in the units of the values. */
    public Loss withBandwidth(double bandwidth) {
        if (!spec.kind().hasBandwidth()) {
            throw new IllegalArgumentException("the " + name() + " loss has no bandwidth");
        }
        return new Loss(
                new LossSpec(spec.kind(), OptionalDouble.of(Arguments.positive("the bandwidth", bandwidth)), null));
    }

    /** Returns the name, as the command spells it. */
    public String name() {
        return spec.kind().label();
    }

    @Override
    public String toString() {
        return name();
    }

    LossSpec spec() {
        return spec;
    }
}
