package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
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

/** Runs fits from end to end, one at a time. They share one design, whose operator stays open between them. */
public final class Estimator implements AutoCloseable {

    /**
     * A function of the user's has no noise to stop at, so its fit runs until the gradient is this share of its first.
     */
    private static final double FUNCTION_TOLERANCE = 1e-10;

    private final Machine machine;
    private final Decision backend;
    private @Nullable Operator operator;

    public Estimator(Machine machine, Decision backend) {
        this.machine = machine;
        this.backend = backend;
    }

    /** Fits data of the same design as any before. Its threads have ended when it returns. */
    public Result fit(Data data, Settings asked) {
        Budget.checkInterrupt();
        try {
            return estimate(data, asked);
        } finally {
            machine.workers().close();
        }
    }

    @Override
    public void close() {
        if (operator != null) {
            operator.close();
            operator = null;
        }
    }

    private Result estimate(Data data, Settings asked) {
        boolean inMatrixSpace = asked.solver().isMatrixSpace();
        Settings settings = inMatrixSpace ? MatrixSpace.checked(data, asked) : resolved(data, asked);
        Refusals.checkSolver(settings);

        Refusals.checkRank(data, settings, settings.rank().orElse(1));
        Refusals.checkValues(data, settings.loss().kind());
        if (operator == null) {
            operator = data.design().open(machine);
        }
        Units units = Units.of(data, operator, settings.loss());
        Refusals.checkUnits(settings.loss().kind(), units);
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
