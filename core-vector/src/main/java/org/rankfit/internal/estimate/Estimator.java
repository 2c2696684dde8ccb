package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.rankfit.internal.choose.Chooser;
import org.rankfit.internal.choose.Chosen;
import org.rankfit.internal.family.Minimum;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.StartSpec;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.MatrixSpace;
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
        boolean inMatrixSpace = asked.solver().isMatrixSpace();
        Settings settings = inMatrixSpace ? MatrixSpace.checked(data, asked) : resolved(data, asked);
        Refusals.checkSolver(settings);

        Refusals.checkRank(data, settings.rank().orElse(1));
        Refusals.checkValues(data, settings.loss().kind());
        try (Operator operator = data.design().open(machine)) {
            Units units = Units.of(data, operator, settings.loss());
            Budget budget = new Budget(settings.maxIterations(), settings.progress());
            Context context = new Context(machine, settings, units, budget, new SplittableRandom(settings.seed()));
            Evidence evidence = Evidence.of(data, operator, units, settings.loss());
            // Someone who steers the solver wants to see it work, and not to have it handed the search's answer.
            Optional<Function<Descent, double[]>> start =
                    settings.steersSolver() ? Optional.of(descent -> Starts.asked(descent, data)) : Optional.empty();
            Chosen chosen = inMatrixSpace
                    ? Chosen.unjudged(Minimum.plain(MatrixSpace.fit(context, evidence)), Chosen.Basis.GIVEN)
                    : new Chooser(context, evidence, start).run();
            return new Account(data, asked, chosen).result(backend);
        }
    }

    /** Returns the settings with what the problem and the start imply. */
    private static Settings resolved(Data data, Settings given) {
        OptionalInt startRank = given.start().map(StartSpec::rank).orElse(OptionalInt.empty());
        int highest = Math.min(data.rows().slots(), data.cols().slots());
        Settings asked = given.rank().isEmpty() && startRank.isPresent()
                ? given.withRank(Math.min(startRank.getAsInt(), highest))
                : given;
        LossSpec loss = asked.loss();
        LossFunction function = data.function();
        if (function == null) {
            return loss.equals(LossSpec.of(LossKind.AUTO)) && isBinary(data)
                    ? asked.withLoss(loss.withKind(LossKind.LOGISTIC))
                    : asked;
        }
        if (asked.rank().isEmpty()) {
            throw new IllegalArgumentException(
                    "a function has no measurements to choose the rank by, so it must be given");
        }
        if (!loss.equals(LossSpec.of(LossKind.AUTO))) {
            throw new IllegalArgumentException("this problem is a function of its own, so it takes no loss");
        }
        return asked.withObjective(
                LossSpec.of(function),
                OptionalDouble.of(asked.ridge().orElse(0)),
                OptionalDouble.of(asked.tolerance().orElse(FUNCTION_TOLERANCE)));
    }

    /** One value alone is a constant, and no outcome. */
    private static boolean isBinary(Data data) {
        double[] values = data.values();
        return Arrays.stream(values).allMatch(value -> value == 0 || Math.abs(value) == 1)
                && !data.isConstant()
                && Refusals.thirdValue(data).isEmpty();
    }
}
