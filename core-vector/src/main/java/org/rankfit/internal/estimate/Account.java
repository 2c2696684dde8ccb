package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.List;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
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
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Units;
import org.rankfit.internal.solver.Outcome;

/** Gives the account of a finished fit, in the user's units. */
final class Account {

    /** A component counts towards the effective rank if it moves the measurements by this share of the noise. */
    private static final double NOTICEABLE = 1e-3;

    /** Or, where there is no noise, by this share of their size. */
    private static final double RESOLVED = 1e-9;

    private final Data data;
    private final Settings asked;
    private final Descent descent;
    private final Objective objective;
    private final Units units;
    private final LossSpec spec;

    Account(Data data, Settings asked, Descent descent) {
        this.data = data;
        this.asked = asked;
        this.descent = descent;
        objective = descent.objective();
        units = descent.context().units();
        spec = descent.context().settings().loss();
    }

    Result result(Decision backend) {
        Criterion criterion = new Criterion(
                descent.loss().times(units.residual()),
                Arrays.stream(objective.ridge())
                        .map(ridge -> units.toUser(ridge, spec.kind(), 2))
                        .toArray(),
                asked.penalty());
        Misfit misfit = new Misfit(descent);
        Outliers outliers =
                data.function() == null ? OutlierSearch.find(data, descent.evidence(), misfit) : Outliers.NONE;
        return new Result(model(), criterion, report(misfit, Decisions.of(asked, criterion, backend)), outliers);
    }

    private Model model() {
        Shape shape = objective.shape();
        double[] point = objective.point().clone();
        shape.stacked(point).scaleColumns(c -> units.factor());
        double largest = Sizes.max(point);
        if (!Double.isFinite(largest * largest)) {
            throw new IllegalArgumentException("the matrix is too large for double precision; change its units");
        }
        return new Model(
                new Side(data.rows(), shape.left(point)),
                new Side(data.cols(), shape.right(point)),
                shape.semidefinite(),
                spec.link(),
                spec.deviation());
    }

    private Report report(Misfit misfit, List<Decision> decisions) {
        Shape shape = objective.shape();
        double[] values = Svd.ofProduct(
                        shape.left(objective.point()),
                        shape.right(objective.point()),
                        objective.machine().kernels())
                .values();
        double noticeable = Math.max(NOTICEABLE * misfit.noiseScale() / units.value(), RESOLVED)
                / objective.operator().gain();
        int effectiveRank =
                (int) Arrays.stream(values).filter(value -> value > noticeable).count();
        int iterations = descent.context().budget().iterations();
        Warnings warnings = new Warnings();
        warnings.aboutOutcome(descent.outcome(), iterations);
        warnings.aboutData(data, shape, units);
        warnings.aboutRank(shape.rank(), effectiveRank);
        return new Report(
                descent.evidence().size(),
                shape.rank(),
                effectiveRank,
                Arrays.stream(values)
                        .map(value -> value * units.factor() * units.factor())
                        .toArray(),
                decisions.get(decisions.size() - 1).used(),
                descent.outcome() == Outcome.CONVERGED,
                iterations,
                units.toUser(objective.value(), spec.kind(), 0),
                data.function() == null ? misfit.rmse() : 0,
                data.function() == null ? misfit.noiseScale() : 0,
                decisions,
                warnings.sentences());
    }
}
