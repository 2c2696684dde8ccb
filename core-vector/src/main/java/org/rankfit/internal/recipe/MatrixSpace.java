package org.rankfit.internal.recipe;

import java.util.OptionalDouble;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.SolverKind;
import org.rankfit.internal.model.StartSpec;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.solver.matrix.DualAscent;
import org.rankfit.internal.solver.matrix.ProximalGradient;
import org.rankfit.internal.solver.matrix.Shrinkage;
import org.rankfit.internal.solver.matrix.Solution;
import org.rankfit.internal.solver.matrix.TruncatedSvd;

/** Runs the solvers that move the matrix itself, svp, svt and nuclear, and ends in factors like any other fit. */
public final class MatrixSpace {

    /** Leaves an error near 1e-6 on exact data, and is still above the rounding of the value on noisy data. */
    private static final double SQUARED_TOLERANCE = 1e-7;

    /** Outcomes determine a matrix to a digit or two. */
    private static final double BINARY_TOLERANCE = 1e-4;

    /**
     * A ridge as large as the noise's largest singular value would keep all noise out, but shrink the signal too far.
     */
    private static final double RIDGE_PER_NOISE = 0.7;

    /** A singular value below so many tolerances of the largest is the solver's error, not a component. */
    private static final double LEFTOVER = 10;

    /** Arrays of one double for each measurement that a fit holds at its peak. */
    private static final int ARRAYS_PER_MEASUREMENT = 12;

    /** Any step this long diverges at once, and a longer one could overflow before that is seen. */
    private static final double LONGEST_STEP = 1e30;

    private static final String FACTORED = "auto, lbfgs and the other factored solvers";

    private final Context context;
    private final Settings settings;
    private final Evidence evidence;
    private final LossKind loss;
    private final LossTerm term;
    private final double tolerance;

    private MatrixSpace(Context context, Evidence evidence) {
        this.context = context;
        this.evidence = evidence;
        settings = context.settings();
        loss = settings.loss().kind();
        term = new Losses(context, evidence).term(Tuned.of(loss, 1));
        tolerance = settings.tolerance().orElse(loss.isBinary() ? BINARY_TOLERANCE : SQUARED_TOLERANCE);
    }

    /** Refuses what the solver cannot serve, and returns the settings with a loss that is no longer {@code auto}. */
    public static Settings checked(Data data, Settings asked) {
        SolverKind solver = asked.solver();
        LossSpec loss = asked.loss().kind() == LossKind.AUTO ? asked.loss().withKind(LossKind.SQUARED) : asked.loss();
        boolean binary = loss.kind().isBinary();
        refuseIf(
                data.function() != null || loss.kind() == LossKind.CUSTOM,
                solver,
                "a loss or function of your own",
                SolverKind.FOR_ANY_LOSS);
        refuseIf(
                loss.kind() != LossKind.SQUARED && !(binary && solver == SolverKind.NUCLEAR),
                solver,
                "the " + loss.kind().label() + " loss",
                binary ? "nuclear, " + FACTORED : FACTORED);
        refuseIf(loss.logisticLink(), solver, "a logistic link", FACTORED);
        refuseIf(loss.bandwidth().isPresent(), solver, "a bandwidth", FACTORED);
        refuseIf(asked.penalty().matrixRidge() > 0, solver, "a matrix ridge", FACTORED);
        refuseIf(asked.restarts() > 0, solver, "restarts", FACTORED);
        asked.start()
                .ifPresent(start -> refuseIf(
                        !(start instanceof StartSpec.Spectral), solver, "a " + start.label() + " start", FACTORED));
        refuseIf(
                solver == SolverKind.SVT && asked.ridge().orElse(0) > 0,
                solver,
                "a ridge",
                "nuclear, svp, " + FACTORED);
        if (solver == SolverKind.SVP && asked.rank().isEmpty()) {
            throw new IllegalArgumentException("the svp solver needs a rank; svt and nuclear find their own");
        }
        if (binary && asked.radius().isEmpty() && asked.ridge().equals(OptionalDouble.of(0))) {
            throw new IllegalArgumentException(
                    "with a ridge of 0 the " + loss.kind().label()
                            + " loss has no minimum; give the nuclear solver a radius, or leave the ridge to it");
        }
        int count = data.values().length;
        Heap.require(8.0 * ARRAYS_PER_MEASUREMENT * count, "fitting " + Figures.count(count, "measurement"));
        return asked.withLoss(loss);
    }

    /** Solves under settings that were {@linkplain #checked checked}. A rank that was given cuts or pads the answer. */
    public static Descent fit(Context context, Evidence evidence) {
        return new MatrixSpace(context, evidence).fit();
    }

    /** Rewords a decision for these solvers, which choose in their own way. */
    public static Decision explain(Settings asked, Criterion used, Decision decision) {
        if (decision.name().equals("rank") && asked.rank().isEmpty()) {
            return Decision.chosen("rank", decision.used(), "that of the convex problem's solution");
        }
        if (decision.asked().equals(decision.used())) {
            return decision;
        }
        return switch (decision.name()) {
            case "loss" -> Decision.chosen("loss", decision.used(), "the solver's own");
            case "start" -> Decision.chosen("start", "zero", "the solver's own");
            case "ridge" ->
                used.ridge()[0] > 0
                        ? Decision.chosen("ridge", Figures.of(used.ridge()[0]), "from the noise of the outcomes")
                        : Decision.chosen("ridge", "0", "the solver's own");
            default -> decision;
        };
    }

    private static void refuseIf(boolean refused, SolverKind solver, String what, String others) {
        if (refused) {
            throw new IllegalArgumentException(
                    "the " + solver.label() + " solver cannot serve " + what + "; " + others + " can");
        }
    }

    private Descent fit() {
        Units units = context.units();
        double ridge = settings.ridge().isPresent()
                ? units.fromUser(settings.ridge().getAsDouble(), loss, 2)
                : loss.isBinary() && settings.radius().isEmpty() ? noiseRidge() : 0;
        context.budget().enter(settings.solver().label());
        Solution solution = solve(ridge);
        double[] values = solution.matrix().values();
        double leftover = LEFTOVER * Math.min(tolerance, SQUARED_TOLERANCE) * values[0];
        int found = Sizes.countAbove(values, leftover);
        Descent descent = new Descent(context, evidence, settings.rank().orElse(Math.max(found, 1)));
        descent.objective()
                .moveTo(solution.matrix().balanced(descent.objective().shape()));
        descent.aim(Tuned.of(loss, descent.residualRms()), temperature -> component -> ridge);
        descent.end(solution.outcome());
        return descent;
    }

    private Solution solve(double ridge) {
        boolean projects = settings.solver() == SolverKind.SVP;
        int maxRank = projects ? settings.rank().orElseThrow() : Integer.MAX_VALUE;
        Machine machine = context.machine();
        TruncatedSvd svd =
                new TruncatedSvd(evidence.shape(projects ? maxRank : 1), machine.kernels(), context.random());
        if (projects || ridge > 0 || settings.radius().isPresent()) {
            double unit = context.units().factor();
            double radius = settings.radius().orElse(Double.POSITIVE_INFINITY) / unit / unit;
            return new ProximalGradient(this::objective, svd, new Shrinkage(maxRank, ridge, radius), context.budget())
                    .solve(tolerance, fixedStep());
        }
        DualAscent dual = new DualAscent(machine, evidence.operator(), evidence.values(), svd, context.budget());
        return settings.solver() == SolverKind.SVT ? dual.threshold(tolerance) : dual.leastNuclearNorm(tolerance);
    }

    /** A step is one over a second derivative by the matrix, which has the unit of a fourth by the factors. */
    private OptionalDouble fixedStep() {
        return settings.step().stream()
                .map(step -> Math.min(context.units().toUser(step, loss, 4), LONGEST_STEP))
                .findAny();
    }

    /** At zero the slopes ψ are mostly noise, and for noise ‖A*(ψ)‖₂ is near gain·‖ψ‖·(√rows + √cols). */
    private double noiseRidge() {
        Objective atZero = objective(1);
        atZero.moveTo(new double[atZero.shape().size()]);
        Operator operator = evidence.operator();
        return RIDGE_PER_NOISE
                * operator.gain()
                * context.machine().norm(atZero.slopes())
                * (Math.sqrt(operator.rows()) + Math.sqrt(operator.cols()));
    }

    private Objective objective(int rank) {
        Objective objective = new Objective(
                context.machine(), evidence.operator(), evidence.shape(rank), evidence.response(settings.loss()));
        objective.setLoss(term);
        return objective;
    }
}
