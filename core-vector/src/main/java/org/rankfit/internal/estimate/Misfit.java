package org.rankfit.internal.estimate;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Evidence;

/** How far each measurement lies from a finished fit, in the user's units. */
final class Misfit {

    /** Residuals below this, on values near 1, are the solver's and not the data's. */
    private static final double SMALLEST_NOISE = 1e-7;

    private final Descent descent;
    private final LossKind kind;
    private final double unit;
    private final double[] expected;
    private final double[] errors;
    private final double scale;

    Misfit(Descent descent) {
        this.descent = descent;
        LossSpec spec = descent.context().settings().loss();
        Evidence evidence = descent.evidence();
        kind = spec.kind();
        double entryUnit = descent.context().units().value() / spec.deviation();
        unit = spec.link() == Link.IDENTITY ? entryUnit : 1;
        expected = evidence.outputs(
                descent.objective().shape(), descent.objective().point());
        Arrays.setAll(expected, i -> spec.link().mean(expected[i] * entryUnit));
        errors = new double[expected.length];
        Arrays.setAll(errors, i -> evidence.values()[i] - expected[i] / unit);
        scale = kind.isLikelihood() ? Sizes.rms(errors) : descent.noiseScale();
    }

    double expected(int position) {
        return expected[position];
    }

    double rmse() {
        return Sizes.rms(errors) * unit;
    }

    double noiseScale() {
        return scale * unit;
    }

    /** Returns a measurement's distance from the fit in standard deviations; for a likelihood, its deviance's root. */
    double score(int position) {
        if (!kind.isLikelihood()) {
            return Math.abs(descent.objective().residuals()[position]) / Math.max(scale, SMALLEST_NOISE);
        }
        double value = descent.evidence().values()[position];
        double halfDeviance = kind.isBinary()
                ? -StrictMath.log1p(-Math.abs(errors[position]))
                : (value > 0 ? value * StrictMath.log(value / Math.max(expected[position], Double.MIN_NORMAL)) : 0)
                        - errors[position];
        return Math.sqrt(2 * Math.max(halfDeviance, 0));
    }
}
