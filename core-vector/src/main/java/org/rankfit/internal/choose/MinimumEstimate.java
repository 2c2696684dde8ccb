package org.rankfit.internal.choose;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Residuals;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.Frame;
import org.rankfit.internal.recipe.Minimum;
import org.rankfit.internal.recipe.Noise;
import org.rankfit.internal.recipe.Units;
import org.rankfit.internal.solver.Outcome;

/** Puts a finished descent into the user's units. */
final class MinimumEstimate {

    /** A component counts towards the effective rank if it moves the measurements by this share of the noise. */
    private static final double NOTICEABLE = 1e-3;

    /** Or, where there is no noise, by this share of their size. */
    private static final double RESOLVED = 1e-9;

    /** Errors below this, on values near 1, are the solver's and not the data's. */
    private static final double SMALLEST_NOISE = 1e-7;

    private final Data data;
    private final Settings asked;
    private final Chosen chosen;
    private final Minimum fitted;
    private final Evidence evidence;
    private final Units units;
    private final Noise noise;

    /** Turns a weighted error into the user's, for a measurement of the typical weight. */
    private final double errorUnit;

    MinimumEstimate(Data data, Settings asked, Chosen chosen) {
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

    Estimate estimate() {
        Criterion criterion = criterion();
        Report report = report(MinimumDecisions.of(asked, chosen, criterion));
        return new Estimate(
                model(), criterion, uncertainty(), report, new OfMinimum(), fitted.outcome(), chosen.isBlind());
    }

    private Model model() {
        LossSpec spec = fitted.context().settings().loss();
        return Model.of(
                side(data.rows(), fitted.left(), 1),
                side(data.cols(), fitted.right(), 0),
                data.semidefinite(),
                spec.link(),
                spec.deviation(),
                fitted.loss().kind());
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
                false);
    }

    /** Without held-out errors, those that the measurements would have if they were left out stand in. */
    private Uncertainty uncertainty() {
        Uncertainty scaled = chosen.uncertainty().orElseGet(() -> noise.calibrated(evidence, noise.leftOut()));
        return Uncertainty.of(
                        scaled.rows(), scaled.cols(), scaled.surprises(), scaled.ofCells() && data.function() == null)
                .rescaled(errorUnit, 1);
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
        return new Report(
                evidence.size(),
                shape.rank(),
                effectiveRank,
                Arrays.stream(values)
                        .map(value -> value * units.factor() * units.factor())
                        .toArray(),
                fitted.context().machine().kernels().name(),
                fitted.outcome() == Outcome.CONVERGED,
                iterations,
                fitted.objective(),
                rmse,
                noiseScale,
                new double[0],
                decisions,
                chosen.trials(),
                chosen.basis() == Chosen.Basis.LEFT_OUT && asked.rank().isEmpty()
                        ? List.of(
                                "There are too few measurements to hold any out, so the rank is a guess. Give --rank if you know it.")
                        : List.of());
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

    private final class OfMinimum implements Residuals {
        private final IntToDoubleFunction outputs = evidence.operator().outputs(fitted.left(), fitted.right());

        @Override
        public int size() {
            return data.function() == null ? evidence.size() : 0;
        }

        @Override
        public int measurement(int position) {
            return evidence.userIndex().applyAsInt(position);
        }

        @Override
        public double expected(int position) {
            return fitted.context().measuredUnit() * fitted.context().mean(outputs.applyAsDouble(position));
        }

        @Override
        public double leftOut(int position) {
            return fitted.context().measuredUnit() * noise.leftOutValue().applyAsDouble(position);
        }

        @Override
        public double surprise(int position) {
            return noise.surprise().applyAsDouble(position);
        }

        /** A deviance has a scale of 1, unless counts vary more than Poisson's law allows. */
        @Override
        public double leastScale() {
            return fitted.loss().kind().isLikelihood() ? 1 : SMALLEST_NOISE;
        }
    }
}
