package org.rankfit.internal.model;

import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.likelihood.FixedDensity;
import org.rankfit.internal.likelihood.KernelDensity;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.RealLikelihood;

/**
 * The losses, with what the engines must know of each. A constant with a likelihood is all that the sweep needs to offer
 * it by name.
 */
public enum LossKind {
    AUTO,
    ADAPTIVE,
    KERNEL,
    COMBINED,
    COVARIANCE(() -> new RealLikelihood(FixedDensity.GAUSSIAN)),
    EXPONENTIAL,
    SQUARED(() -> new RealLikelihood(FixedDensity.GAUSSIAN)),
    HUBER(() -> new RealLikelihood(FixedDensity.HUBER)),
    CAUCHY(() -> new RealLikelihood(FixedDensity.CAUCHY)),
    L1(() -> new RealLikelihood(FixedDensity.L1)),
    LOGISTIC,
    PROBIT,
    POISSON,
    CUSTOM;

    @SuppressWarnings("ImmutableEnumChecker") // It only makes new likelihoods.
    private final @Nullable Supplier<Likelihood> ofReals;

    LossKind() {
        this(null);
    }

    LossKind(@Nullable Supplier<Likelihood> ofReals) {
        this.ofReals = ofReals;
    }

    /** Returns a new likelihood for the sweep's real values. A loss with none of its own learns a kernel density. */
    public Likelihood likelihood(KernelDensity kernel) {
        return ofReals == null ? new RealLikelihood(kernel) : ofReals.get();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasBandwidth() {
        return this == AUTO || this == ADAPTIVE || isOfDifferences();
    }

    /** Returns whether this is one of Song and Ma's losses of the residuals' differences, as they publish them. */
    public boolean isOfDifferences() {
        return this == KERNEL || this == COMBINED || this == COVARIANCE || this == EXPONENTIAL;
    }

    /** Returns whether this is a likelihood of the matrix's entries, and not a loss of residuals. */
    public boolean isLikelihood() {
        return isBinary() || this == POISSON;
    }

    public boolean isBinary() {
        return this == LOGISTIC || this == PROBIT;
    }

    public boolean isConvex() {
        return isLikelihood() || this == SQUARED || this == HUBER || this == L1;
    }

    /** Returns whether this is a kernel loss, which needs residuals that are mostly noise before it can start. */
    public boolean needsPilot() {
        return hasBandwidth() && this != COVARIANCE;
    }

    /** Returns measured less expected, or for a likelihood the root of the deviance with that sign. */
    public double error(double value, double expected) {
        if (!isLikelihood()) {
            return value - expected;
        }
        double halfDeviance = isBinary()
                ? -Math.log(1 - Math.abs(value - expected))
                : (value > 0 ? value * (Math.log(value) - Math.log(Math.max(expected, Double.MIN_NORMAL))) : 0)
                        - value
                        + expected;
        return Math.copySign(Math.sqrt(2) * Math.sqrt(Math.max(halfDeviance, 0)), value - expected);
    }

    /** Returns whether the loss is one of the fixed shapes that reject outliers. */
    public boolean isRobust() {
        return this == HUBER || this == CAUCHY || this == L1;
    }

    /** Returns whether the loss has no width that follows the noise. */
    public boolean isFixed() {
        return isLikelihood() || this == SQUARED || this == CUSTOM;
    }

    /** Returns the power of the residuals' unit in which the loss is measured. */
    public int degree() {
        return switch (this) {
            case SQUARED, HUBER, CAUCHY -> 2;
            case L1 -> 1;
            default -> 0;
        };
    }
}
