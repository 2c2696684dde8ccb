package org.rankfit;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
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

    /**
     * Returns the kernel loss with a kernel that widens in the tails. It learns the noise's shape, whatever that is.
     */
    public static Loss adaptive() {
        return new Loss(LossKind.ADAPTIVE);
    }

    /** Returns the kernel loss as Song and Ma publish it, with a term that pins the offset that it cannot see. */
    public static Loss kernel() {
        return new Loss(LossKind.KERNEL);
    }

    /**
     * Returns λ·Σ r² + (1 − λ) times the {@link #kernel} loss. Without {@link #withMix}, held-out measurements choose
     * λ.
     */
    public static Loss combined() {
        return new Loss(LossKind.COMBINED);
    }

    /** Returns 2·Σ (r − r̄)²/h², the mean squared difference between residuals, with its offset pinned. */
    public static Loss covariance() {
        return new Loss(LossKind.COVARIANCE);
    }

    /** Returns the kernel loss without its logarithm, with its offset pinned. */
    public static Loss exponential() {
        return new Loss(LossKind.EXPONENTIAL);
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

    /** Returns the likelihood of 0/1 or ±1 data in which a 1 has probability 1/(1 + exp(−M)). */
    public static Loss logistic() {
        return new Loss(LossKind.LOGISTIC);
    }

    /** Returns the likelihood of 0/1 or ±1 data in which a 1 has probability Φ(M/σ). By name, σ is 1. */
    public static Loss probit(double sigma) {
        return new Loss(LossSpec.of(LossKind.PROBIT).withDeviation(Arguments.positive("sigma", sigma)));
    }

    /** Returns the likelihood of counts with mean exp(M). */
    public static Loss poisson() {
        return new Loss(LossKind.POISSON);
    }

    /** Returns a loss of your own, named {@code custom}. */
    public static Loss of(LossFunction function) {
        return new Loss(LossSpec.of(Objects.requireNonNull(function)));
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
        return new Loss(spec.withBandwidth(Arguments.positive("the bandwidth", bandwidth)));
    }

    /** Returns this combined loss with a fixed λ, from 0 to 1. What λ does depends on the units of the values. */
    public Loss withMix(double mix) {
        if (spec.kind() != LossKind.COMBINED) {
            throw new IllegalArgumentException("the " + name() + " loss has no mix; only the combined loss does");
        }
        if (!(mix >= 0 && mix <= 1)) {
            throw new IllegalArgumentException("the mix is " + mix + ", but must be from 0 to 1");
        }
        return new Loss(spec.withMix(mix));
    }

    /** Returns this loss of the residuals y − 1/(1 + exp(−M)), for noisy measurements of probabilities. */
    public Loss withLogisticLink() {
        if (spec.kind().isLikelihood()) {
            throw new IllegalArgumentException("the " + name() + " loss has a link of its own");
        }
        return new Loss(spec.withLogisticLink());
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
