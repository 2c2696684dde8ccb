package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.choose.MinimumEngine;
import org.rankfit.internal.choose.WhitenedFit;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.StartSpec;
import org.rankfit.internal.model.TimeSpec;
import org.rankfit.internal.model.Traits;
import org.rankfit.internal.nonnegative.NonnegativeEngine;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Design;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.operator.WhitenedOperator;
import org.rankfit.internal.recipe.MatrixSpace;
import org.rankfit.internal.recommend.ClickEngine;
import org.rankfit.internal.recommend.ColdStart;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.table.TableEngine;
import org.rankfit.internal.table.TimeEngine;
import org.rankfit.spi.LossFunction;

/**
 * Runs fits from end to end, one at a time, and gives each to its engine. A table gets the sweep. A descent serves what
 * has no rows and columns of its own to sweep, what is to be exactly U Vᵀ, and whoever asks for a minimum.
 */
public final class Estimator implements AutoCloseable {
    /**
     * A function of the user's has no noise to stop at, so its fit runs until the gradient is this share of its first.
     */
    private static final double FUNCTION_TOLERANCE = 1e-10;

    /** Offsets and priors need this many rows and columns, and so many cells, to be told from a component. */
    private static final int FEWEST_LINES = 3;

    private static final int FEWEST_CELLS = 20;

    private final Machine machine;
    private final Decision backend;

    /** Fits of one design share its operator. */
    private @Nullable Operator operator;

    private @Nullable Design design;

    /** They share its whitening too, since a session changes only the values and the start. */
    private @Nullable WhitenedOperator whitened;

    private boolean triedWhitening;

    public Estimator(Machine machine, Decision backend) {
        this.machine = machine;
        this.backend = backend;
    }

    /** Returns whether a table is fitted by the sweep alone under some settings, so that its columns can have kinds. */
    public static boolean sweepsTables(Settings settings) {
        return !settings.plain()
                && !settings.asksForMinimum()
                && settings.loss().kind() != LossKind.CUSTOM
                && !settings.loss().kind().isLikelihood();
    }

    /** Fits some data. Its threads have ended when it returns. */
    public Result fit(Data problem, Settings asked) {
        Budget.checkInterrupt();
        try {
            Data given = TraitRefusals.checked(problem, asked);
            return ColdStart.extend(fitCells(given, asked), given, machine);
        } finally {
            machine.workers().close();
        }
    }

    private Result fitCells(Data given, Settings asked) {
        Settings settings = asked.solver().isMatrixSpace() ? MatrixSpace.checked(given, asked) : resolved(given, asked);
        TimeSpec time = timeOf(given, asked);
        if (given.schema().traits().implicit()) {
            Refusals.check(given, asked);
            return new ClickEngine(given, asked.withProgress(new RunningProgress(asked.progress())), machine)
                    .fit(backend);
        }
        Refusals.check(given, settings);
        return account(given, asked, settings, time).result();
    }

    /** The engine's arrays, which the estimate holds, are garbage once this returns. */
    private Account account(Data given, Settings asked, Settings settings, @Nullable TimeSpec time) {
        Data data = Copies.without(given, settings);
        Settings running = settings.withProgress(new RunningProgress(settings.progress()));
        Estimate estimate = time == null
                ? estimate(data, running, true)
                : new TimeEngine(data, time, settings, machine, (part, curves) -> estimate(part, running, curves))
                        .fit();
        return Account.of(given, data, asked, estimate, backend, machine);
    }

    @Override
    public void close() {
        if (operator != null) {
            operator.close();
            operator = null;
            whitened = null;
            triedWhitening = false;
        }
    }

    private Estimate estimate(Data data, Settings settings, boolean curves) {
        if (data.schema().traits().nonnegative()) {
            return new NonnegativeEngine(data, settings, machine).fit();
        }
        if (!isTable(data, settings)) {
            return plain(data, withRankOfStart(data, settings));
        }
        // Any exact fit of one value would do, and most are wild in the gaps.
        boolean isNumbers = data.schema().firstSpecial().isEmpty() && !data.isConstant();
        Optional<Estimate> exact = isNumbers && MinimumEngine.seeksExactFit(data.values().length, settings)
                ? descent(data, settings.asksForMinimum() ? settings : settings.unsteered())
                        .exact()
                : Optional.empty();
        if (exact.isPresent()) {
            return exact.get();
        }
        if (settings.asksForMinimum()) {
            Estimate swept = new TableEngine(data, settings.unsteered(), machine).fit(false, false);
            return descent(data, settings.withRank(swept.report().rank())).framed(swept);
        }
        TableEngine table = new TableEngine(data, settings, machine);
        Estimate swept = table.fit(settings.loss().equals(LossSpec.of(LossKind.AUTO)), curves);
        return table.resolution() > 0 ? descent(data, settings.unsteered()).polished(swept, table.resolution()) : swept;
    }

    /** Time is a prior of the sweep's model, so settings that ask for another model leave no room for it. */
    private static @Nullable TimeSpec timeOf(Data data, Settings settings) {
        TimeSpec time = data.schema().time();
        if (time == null
                || (sweepsTables(settings)
                        && !data.semidefinite()
                        && data.schema().traits().equals(Traits.NONE))) {
            return time;
        }
        if (time.required()) {
            throw new IllegalArgumentException(
                    "time cannot be used with clicks, features, a plain, nonnegative or semidefinite model, a named solver,"
                            + " a ridge, a penalty, a link, or a loss other than adaptive, squared, huber, cauchy or l1; the loss is "
                            + settings.loss().kind().label());
        }
        return null;
    }

    private Estimate plain(Data data, Settings settings) {
        Operator users = open(data, settings);
        if (WhitenedFit.serves(settings) && !triedWhitening) {
            whitened = WhitenedOperator.of(users, data.weights(), data.semidefinite(), machine.kernels())
                    .orElse(null);
            triedWhitening = true;
        }
        if (whitened == null) {
            return new MinimumEngine(data, users, settings, machine).plain();
        }
        WhitenedFit fit = new WhitenedFit(data, whitened);
        return fit.toUser(new MinimumEngine(data, whitened, fit.settings(settings), machine).plain());
    }

    private MinimumEngine descent(Data data, Settings settings) {
        return new MinimumEngine(data, open(data, settings), settings, machine);
    }

    private Operator open(Data data, Settings settings) {
        Refusals.checkHeap(data, settings, settings.rank().orElse(1));
        if (operator == null || !data.design().equals(design)) {
            close();
            design = data.design();
            operator = design.open(machine);
        }
        return operator;
    }

    /** A descent holds its offsets, which it cannot do behind a link, or around factors that the user brings. */
    private static boolean isTable(Data data, Settings settings) {
        if (!(data.design() instanceof Cells cells)
                || data.semidefinite()
                || data.function() != null
                || settings.plain()
                || settings.solver().isMatrixSpace()) {
            return false;
        }
        if (settings.asksForMinimum()
                && (settings.loss().link() != Link.IDENTITY
                        || rankOfStart(settings).isPresent())) {
            return false;
        }
        return data.schema().firstSpecial().isPresent()
                || (Math.min(cells.rows(), cells.cols()) >= FEWEST_LINES && cells.measurements() >= FEWEST_CELLS);
    }

    private static OptionalInt rankOfStart(Settings settings) {
        return settings.start().map(StartSpec::rank).orElse(OptionalInt.empty());
    }

    private static Settings withRankOfStart(Data data, Settings settings) {
        int highest = Math.min(data.rows().slots(), data.cols().slots());
        return settings.rank().isEmpty() && rankOfStart(settings).isPresent()
                ? settings.withRank(Math.min(rankOfStart(settings).getAsInt(), highest))
                : settings;
    }

    /** Returns the settings with what the problem implies. */
    private static Settings resolved(Data data, Settings asked) {
        LossSpec loss = asked.loss();
        LossFunction function = data.function();
        if (function == null) {
            return loss.equals(LossSpec.of(LossKind.AUTO))
                            && data.schema().declared().isEmpty()
                            && !data.schema().traits().nonnegative()
                            && isBinary(data)
                    ? asked.withLoss(loss.withKind(LossKind.LOGISTIC))
                    : asked;
        }
        if (withRankOfStart(data, asked).rank().isEmpty()) {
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
