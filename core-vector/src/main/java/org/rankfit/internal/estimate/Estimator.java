package org.rankfit.internal.estimate;

import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.MatrixSpace;
import org.rankfit.internal.recipe.MixSearch;
import org.rankfit.internal.recipe.Restarts;
import org.rankfit.internal.recipe.Starts;
import org.rankfit.internal.recipe.Units;
import org.rankfit.internal.solver.Budget;
import org.rankfit.spi.LossFunction;

/** Runs one fit from end to end. */
public final class Estimator {

    /** A function of the user's has no noise to stop at, so its fit runs until the gradient is this share of its first. */
    private static final double FUNCTION_TOLERANCE = 1e-10;

    private Estimator() {}

    public static Result fit(Data data, Settings asked, Machine machine, Decision backend) {
        if (asked.solver().isMatrixSpace()) {
            return inMatrixSpace(data, asked, machine, backend);
        }
        Settings settings = resolved(data, asked);
        int rank = settings.rank()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the rank is needed; give the number of components, as in --rank 3"));
        Refusals.checkRank(data, rank);
        Refusals.checkValues(data, settings.loss().kind());
        try (Operator operator = data.design().open(machine)) {
            Units units = Units.of(data, operator, settings.loss());
            Budget budget = new Budget(settings.maxIterations(), settings.progress());
            Context context = new Context(machine, settings, units, budget, new SplittableRandom(settings.seed()));
            Evidence evidence = Evidence.of(data, operator, units, settings.loss());
            if (settings.loss().kind() == LossKind.COMBINED
                    && settings.loss().mix().isEmpty()) {
                context = context.with(
                        settings.withLoss(settings.loss().withMix(MixSearch.choose(context, evidence, rank))));
            }
            Descent best = Restarts.best(context, evidence, rank, descent -> Starts.asked(descent, data));
            return new Account(data, asked, best).result(backend);
        }
    }

    /** These solvers search for nothing, and their model is always plain. */
    private static Result inMatrixSpace(Data data, Settings asked, Machine machine, Decision backend) {
        Settings settings = MatrixSpace.checked(data, asked);
        settings.rank().ifPresent(rank -> Refusals.checkRank(data, rank));
        Refusals.checkValues(data, settings.loss().kind());
        try (Operator operator = data.design().open(machine)) {
            Units units = Units.of(data, operator, settings.loss());
            Budget budget = new Budget(settings.maxIterations(), settings.progress());
            Context context = new Context(machine, settings, units, budget, new SplittableRandom(settings.seed()));
            Descent descent = MatrixSpace.fit(context, Evidence.of(data, operator, units, settings.loss()));
            return new Account(data, asked, descent).result(backend);
        }
    }

    /** Returns the settings with a loss that is no longer {@code auto}. */
    private static Settings resolved(Data data, Settings asked) {
        LossSpec loss = asked.loss();
        LossFunction function = data.function();
        if (function == null) {
            return loss.kind() == LossKind.AUTO ? asked.withLoss(loss.withKind(LossKind.ADAPTIVE)) : asked;
        }
        if (!loss.equals(LossSpec.of(LossKind.AUTO))) {
            throw new IllegalArgumentException("this problem is a function of its own, so it takes no loss");
        }
        return asked.withObjective(
                LossSpec.of(function),
                OptionalDouble.of(asked.ridge().orElse(0)),
                OptionalDouble.of(asked.tolerance().orElse(FUNCTION_TOLERANCE)));
    }
}
