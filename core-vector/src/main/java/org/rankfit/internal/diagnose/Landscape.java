package org.rankfit.internal.diagnose;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.operator.WhitenedOperator;
import org.rankfit.internal.operator.Whitening;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.Frame;
import org.rankfit.internal.recipe.Units;
import org.rankfit.internal.solver.Budget;
import org.rankfit.spi.LossFunction;

/**
 * The objective of a problem, built again and standing at the point to inspect. It is in the fit's units. This class
 * alone knows how a model and its criterion become an objective. Offsets, scalings and noise scales are held fixed.
 */
public final class Landscape implements AutoCloseable {

    /** Given factors may fit exactly, and a loss's width must still be positive. */
    private static final double SMALLEST_SCALE = 1e-12;

    private static final double BANDWIDTH_PER_SCALE = 2;

    private final Operator operator;
    private final Context context;
    private final Evidence evidence;
    private final Objective objective;
    private final Criterion criterion;
    private final double smallGain;

    /** Without a criterion, the settings give it. The objective of a whitened fit is in its whitened bases. */
    private Landscape(
            Data data,
            Factor usersLeft,
            Factor usersRight,
            @Nullable Criterion stored,
            boolean isWhitened,
            Settings settings,
            Machine machine) {
        operator = data.design().open(machine);
        try {
            WhitenedOperator whitened = isWhitened
                    ? WhitenedOperator.of(operator, data.weights(), data.semidefinite(), machine.kernels())
                            .orElse(null)
                    : null;
            Factor left = whitened == null ? usersLeft : whitened.rowBasis().fromUser(usersLeft);
            Factor right = whitened == null ? usersRight : whitened.colBasis().fromUser(usersRight);
            Units units = Units.of(data, operator, settings.loss());
            Budget budget = new Budget(settings.maxIterations(), settings.progress());
            context = new Context(machine, settings, units, budget, new SplittableRandom(settings.seed()));
            int rank = stored == null ? left.rank() : stored.ridge().length;
            Frame frame = weighed(Frame.unfolded(left, right, rank, units.value()), stored);
            evidence = frame.apply(Evidence.of(data, whitened == null ? operator : whitened, units, settings.loss()));
            Descent descent = new Descent(context, evidence, rank);
            objective = descent.objective();
            double[] point = objective
                    .shape()
                    .stack(
                            left.withRank(rank)
                                    .scaleRows(slot -> 1 / frame.rows().spread()[slot]),
                            right.withRank(rank)
                                    .scaleRows(slot -> 1 / frame.cols().spread()[slot]));
            objective.shape().stacked(point).scaleColumns(c -> 1 / units.factor());
            objective.moveTo(point);
            criterion = stored != null ? stored : asked(settings);
            smallGain = descent.resume(criterion);
            if (!Double.isFinite(objective.value())) {
                throw new IllegalArgumentException("the objective is " + objective.value() + " at these factors");
            }
        } catch (RuntimeException e) {
            operator.close();
            throw e;
        }
    }

    /** Of the settings, only the seed and a loss of the user's own count. */
    public static Landscape ofFit(Result fit, Data given, Settings settings, Machine machine) {
        Model model = fit.model();
        if (!model.columns()
                .all(kind -> kind == model.columns().get(0).kind() && kind != Kind.LOG && kind != Kind.CATEGORY)) {
            throw new IllegalArgumentException(
                    "this model has columns of several kinds, logs or categories, and so no one "
                            + "objective to inspect; fit it with a named loss, such as --loss adaptive, and with numbers alone");
        }
        Data data = Belonging.checked(fit, given);
        Criterion criterion = fit.criterion();
        LossKind kind = criterion.loss().kind();
        LossSpec loss = kind == LossKind.CUSTOM
                ? LossSpec.of(ownLoss(data, settings))
                : LossSpec.of(kind).withDeviation(model.linkScale());
        return new Landscape(
                data,
                model.rows().factorFor(data.rows()),
                model.cols().factorFor(data.cols()),
                criterion.withNoise(
                        reordered(criterion.rowNoise(), model.rows(), data.rows()),
                        reordered(criterion.colNoise(), model.cols(), data.cols())),
                fit.report().decisions().stream()
                        .anyMatch(decision -> decision.name().equals(Whitening.CHOICE)),
                exactly(settings, loss.link() == model.link() ? loss : loss.withLogisticLink()),
                machine);
    }

    /** Takes factors with a row for each row and column of the matrix. Nothing is chosen: an absent ridge is 0. */
    public static Landscape ofFactors(Factor left, Factor right, Data data, Settings settings, Machine machine) {
        LossSpec loss = data.function() != null ? LossSpec.of(data.function()) : settings.loss();
        if (loss.kind() == LossKind.AUTO) {
            throw new IllegalArgumentException("given factors come with no objective, so name a loss");
        }
        if (loss.kind() == LossKind.COMBINED && loss.mix().isEmpty()) {
            throw new IllegalArgumentException("for given factors, the combined loss needs its mix");
        }
        return new Landscape(
                data,
                data.rows().slotRows(left),
                data.cols().slotRows(right),
                null,
                false,
                exactly(settings, loss),
                machine);
    }

    Objective objective() {
        return objective;
    }

    /** Returns the objective at this point if the measurements were what it predicts. It is for losses of residuals. */
    Objective withoutNoise() {
        double[] predicted = evidence.outputs(objective.shape(), objective.point());
        Arrays.setAll(predicted, i -> spec().link().mean(predicted[i]));
        Descent descent = new Descent(
                context, evidence.withValues(predicted), objective.shape().rank());
        descent.objective().moveTo(objective.point());
        descent.resume(criterion);
        return descent.objective();
    }

    LossSpec spec() {
        return context.settings().loss();
    }

    /** Returns the loss's parameters and the penalties, in the user's units. */
    Criterion criterion() {
        return criterion;
    }

    Evidence evidence() {
        return evidence;
    }

    Units units() {
        return context.units();
    }

    SplittableRandom random() {
        return context.random();
    }

    /** Returns the gain over three steps at which a fit of this objective stops by default. */
    double smallGain() {
        return smallGain;
    }

    /** Takes a derivative of some order by the factors. Each one by the matrix counts twice. */
    double toUser(double scaled, int order) {
        return units().toUser(scaled, spec().kind(), order);
    }

    @Override
    public void close() {
        operator.close();
    }

    private Criterion asked(Settings settings) {
        LossSpec loss = settings.loss();
        double scale = Math.max(Sizes.mad(objective.residuals()), SMALLEST_SCALE) * units().residual();
        double bandwidth = loss.kind().hasBandwidth() ? loss.bandwidth().orElse(BANDWIDTH_PER_SCALE * scale) : 0;
        double[] ridge = new double[objective.shape().rank()];
        Arrays.fill(ridge, settings.ridge().orElse(0));
        return new Criterion(
                new Tuned(loss.kind(), scale, bandwidth, loss.mix().orElse(0)),
                ridge,
                settings.penalty(),
                new double[0],
                new double[0],
                false);
    }

    private static Frame weighed(Frame frame, @Nullable Criterion stored) {
        return stored == null || stored.rowNoise().length == 0
                ? frame
                : frame.withNoise(stored.rowNoise(), stored.colNoise());
    }

    private static double[] reordered(double[] bySlot, Side fitted, Axis measured) {
        return bySlot.length == 0
                ? bySlot
                : new Side(fitted.axis(), Factor.of(bySlot, bySlot.length, 1))
                        .factorFor(measured)
                        .values();
    }

    /** A tolerance makes the kernel losses' sums exact to rounding. */
    private static Settings exactly(Settings settings, LossSpec loss) {
        return settings.withObjective(loss, settings.ridge(), OptionalDouble.of(0));
    }

    private static LossFunction ownLoss(Data data, Settings settings) {
        LossFunction function =
                data.function() != null ? data.function() : settings.loss().function();
        if (function == null) {
            throw new IllegalArgumentException("this fit had a loss of your own, which a model does not keep; "
                    + "inspect it from Java, with the recovery that made it");
        }
        return function;
    }
}
