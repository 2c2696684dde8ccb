package org.rankfit.internal.table;

import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.rankfit.internal.likelihood.BinaryLikelihood;
import org.rankfit.internal.likelihood.CategoryLikelihood;
import org.rankfit.internal.likelihood.CountLikelihood;
import org.rankfit.internal.likelihood.FixedDensity;
import org.rankfit.internal.likelihood.KernelDensity;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.RealLikelihood;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;

/** Gives each column its likelihood. */
final class Likelihoods {
    private final ModelSpec spec;
    private final KernelDensity kernel;
    private final Likelihood real;
    private final Likelihood lumpy = new RealLikelihood(FixedDensity.GAUSSIAN);
    private final Likelihood binary;
    private final Likelihood count;

    /** Takes the typical spread of the values, and the user's own loss if there is one. */
    Likelihoods(ModelSpec spec, double unit, Supplier<Likelihood> custom) {
        this.spec = spec;
        LossKind loss = spec.loss().kind();
        double step = spec.columns().isShared() && spec.columns().get(0).kind() == Kind.NUMBER
                ? spec.profile(0).step()
                : 0;
        kernel = density(spec.loss(), step, unit);
        real = loss == LossKind.CUSTOM ? custom.get() : loss.likelihood(kernel);
        binary = new BinaryLikelihood(loss == LossKind.PROBIT ? Link.PROBIT : Link.LOGISTIC);
        count = new CountLikelihood(loss != LossKind.POISSON);
    }

    /** Returns a likelihood of real values of some typical spread, for a fit that has no other. */
    static Likelihood real(LossSpec loss, double unit) {
        return loss.kind().likelihood(density(loss, 0, unit));
    }

    private static KernelDensity density(LossSpec loss, double step, double unit) {
        return new KernelDensity(
                step / unit,
                loss.bandwidth().stream().map(width -> width / unit).findAny());
    }

    Likelihood all() {
        return spec.columns().likelihood(this::of);
    }

    /** Returns the kernel's bandwidth on the model's scale, or 0 if none was learned. */
    double bandwidth() {
        return kernel.bandwidth();
    }

    /** Returns the loss that stands for them all in the summary. */
    LossKind loss() {
        Columns columns = spec.columns();
        if (spec.loss().kind() != LossKind.AUTO) {
            return spec.loss().kind();
        }
        if (columns.all(kind -> !kind.isReal())) {
            return columns.all(kind -> kind != Kind.COUNT) ? LossKind.LOGISTIC : LossKind.POISSON;
        }
        return IntStream.range(0, columns.distinct().size()).anyMatch(slot -> of(slot).equals(real))
                ? LossKind.ADAPTIVE
                : LossKind.SQUARED;
    }

    /** A density would take a lump of equal values for all of the noise, and every other value for a gross error. A matrix of ratings has its kernel widened instead. */
    Likelihood of(int slot) {
        Column column = spec.columns().get(slot);
        Profile profile = spec.profile(slot);
        return switch (column.kind()) {
            case NUMBER, LOG ->
                spec.loss().kind() == LossKind.AUTO
                                && (profile.isLumpy()
                                        || (profile.isLattice()
                                                && !spec.columns().isShared()))
                        ? lumpy
                        : real;
            case COUNT -> count;
            case BINARY -> binary;
            case CATEGORY -> new CategoryLikelihood(spec.columns().first(slot), column.entries());
        };
    }
}
