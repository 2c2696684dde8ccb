package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.choose.Chosen;
import org.rankfit.internal.family.Fitted;
import org.rankfit.internal.family.Frame;
import org.rankfit.internal.family.Giant;
import org.rankfit.internal.family.Noise;
import org.rankfit.internal.family.PosteriorMean;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.Units;
import org.rankfit.internal.solver.Outcome;

/** Gives the account of a finished fit, in the user's units. */
final class Account {

    /** A component counts towards the effective rank if it moves the measurements by this share of the noise. */
    private static final double NOTICEABLE = 1e-3;

    /** Or, where there is no noise, by this share of their size. */
    private static final double RESOLVED = 1e-9;

    /** A fit with less noise than this share of the values' size is right whatever their units. */
    private static final double EXACT = 1e-6;

    private final Data data;
    private final Settings asked;
    private final Chosen chosen;
    private final Fitted fitted;
    private final Evidence evidence;
    private final Units units;
    private final Noise noise;

    /** Turns a weighted error into the user's, for a measurement of the typical weight. */
    private final double errorUnit;

    Account(Data data, Settings asked, Chosen chosen) {
        this.data = data;
        this.asked = asked;
        this.chosen = chosen;
        fitted = chosen.fitted();
        evidence = fitted.evidence();
        units = fitted.context().units();
        noise = fitted.noise();
        errorUnit = fitted.loss().kind().isLikelihood()
                ? 1
                : fitted.context().measuredUnit()
                        / Math.sqrt(Sizes.median(Sizes.sample(evidence.size(), evidence::weight)));
    }

    Result result(Decision backend) {
        Criterion criterion = criterion();
        Outliers outliers = data.function() == null ? new OutlierSearch(fitted, noise).find(data) : Outliers.NONE;
        return new Result(
                model(), criterion, uncertainty(), report(Decisions.of(asked, chosen, criterion, backend)), outliers);
    }

    private Model model() {
        LossSpec spec = fitted.context().settings().loss();
        return new Model(
                side(data.rows(), fitted.left(), 1),
                side(data.cols(), fitted.right(), 0),
                data.semidefinite(),
                spec.link(),
                spec.deviation());
    }

    /**
     * With offsets, the spreads' column, the first or second after the components, has no unit, and its partner all of
     * it.
     */
    private Side side(Axis axis, Factor factor, int spreadColumn) {
        int rank = fitted.shape().rank();
        Factor users = factor.withRank(factor.rank())
                .scaleColumns(c -> c < rank ? units.factor() : c == rank + spreadColumn ? 1 : units.value());
        double largest = Sizes.max(users.withRank(rank).values());
        if (!Double.isFinite(largest * largest + Sizes.max(users.values()))) {
            throw new IllegalArgumentException("the matrix is too large for double precision; change its units");
        }
        return new Side(axis, users);
    }

    private Criterion criterion() {
        Frame frame = fitted.frame();
        return new Criterion(
                fitted.loss().times(units.residual()),
                Arrays.stream(fitted.ridge())
                        .map(ridge -> units.toUser(ridge, fitted.loss().kind(), 2))
                        .toArray(),
                asked.penalty(),
                frame.weighs() ? frame.rows().noise() : new double[0],
                frame.weighs() ? frame.cols().noise() : new double[0],
                fitted instanceof PosteriorMean);
    }

    /** Without held-out errors, those that the measurements would have if they were left out stand in. */
    private Uncertainty uncertainty() {
        Uncertainty scaled = chosen.uncertainty().orElseGet(() -> noise.calibrated(evidence, noise.leftOut()));
        return new Uncertainty(
                scaled.rows(),
                scaled.cols(),
                Arrays.stream(scaled.surprises())
                        .map(surprise -> Sizes.clip(errorUnit * surprise, Double.MAX_VALUE))
                        .toArray(),
                scaled.ofCells() && data.function() == null);
    }

    private Report report(List<Decision> decisions) {
        Shape shape = fitted.shape();
        double[] values = Svd.inBasesOf(
                        shape.left(fitted.point()),
                        shape.right(fitted.point()),
                        fitted.context().machine().kernels())
                .values();
        double rmse = data.function() == null
                ? rootMeanSquare(noise.miss()) * fitted.context().measuredUnit()
                : 0;
        double noiseScale = fitted.loss().kind().isLikelihood() || data.function() != null
                ? rmse
                : Sizes.mad(evidence.size(), noise.leftOut()) * errorUnit;
        double noticeable = Math.max(NOTICEABLE * noiseScale / units.value(), RESOLVED)
                / evidence.operator().gain();
        int effectiveRank = Sizes.countAbove(values, noticeable);
        int iterations = fitted.context().budget().iterations();
        Warnings warnings = new Warnings();
        warnings.aboutOutcome(fitted.outcome(), iterations);
        if (data.function() == null) {
            warnings.aboutData(data, shape, units, fitted instanceof PosteriorMean);
        }
        if (asked.loss().logisticLink()) {
            warnings.aboutProbabilities(data.values());
        }
        if (noiseScale > EXACT * units.value()) {
            Giant.of(evidence)
                    .filter(giant -> giant.scaling() != fitted.frame().scaling())
                    .ifPresent(giant -> warnings.aboutGiant(data, giant));
        }
        warnings.aboutSearch(chosen, asked);
        warnings.aboutRank(shape.rank(), effectiveRank);
        return new Report(
                evidence.size(),
                shape.rank(),
                effectiveRank,
                Arrays.stream(values)
                        .map(value -> value * units.factor() * units.factor())
                        .toArray(),
                decisions.get(decisions.size() - 1).used(),
                fitted.outcome() == Outcome.CONVERGED,
                iterations,
                fitted.objective(),
                rmse,
                noiseScale,
                decisions,
                chosen.trials(),
                warnings.sentences());
    }

    /** In the fit's units no square overflows. */
    private double rootMeanSquare(IntToDoubleFunction miss) {
        double sum = 0;
        for (int position = 0; position < evidence.size(); position++) {
            double value = miss.applyAsDouble(position);
            sum += value * value;
        }
        return Math.min(Math.sqrt(sum / evidence.size()), Double.MAX_VALUE);
    }
}
