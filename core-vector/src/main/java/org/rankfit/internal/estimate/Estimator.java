package org.rankfit.internal.estimate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.Lbfgs;
import org.rankfit.internal.solver.Outcome;

/** Runs one fit from end to end, and gives its result in the user's units. */
public final class Estimator {

    /** A component counts towards the effective rank if it moves the measurements by this share of the noise. */
    private static final double NOTICEABLE = 1e-3;

    /** Or, where there is no noise, by this share of their size. */
    private static final double RESOLVED = 1e-9;

    /** Arrays of one double for each measurement that a fit holds at its peak. */
    private static final int ARRAYS_PER_MEASUREMENT = 8;

    /** The same for each entry of the factors, most of them the memory of L-BFGS. */
    private static final int ARRAYS_PER_UNKNOWN = 28;

    private final Data data;
    private final Settings settings;
    private final Units units;
    private final Objective objective;
    private final Descent descent;

    private Estimator(Data data, Settings settings, Machine machine, Operator operator, Shape shape) {
        this.data = data;
        this.settings = settings;
        units = Units.of(data.values(), operator);
        objective = new Objective(machine, operator, shape, units.scaled(data.values()));
        descent = new Descent(objective, new Lbfgs(), new Budget(settings.maxIterations(), settings.progress()));
    }

    /** The backend's decision heads the list of those made. */
    public static Result fit(Data data, Settings settings, Machine machine, Decision backend) {
        Shape shape = checkedShape(data, settings);
        try (Operator operator = data.design().open(machine)) {
            return new Estimator(data, settings, machine, operator, shape).run(backend);
        }
    }

    private static Shape checkedShape(Data data, Settings settings) {
        int rank = settings.rank().orElseThrow(() -> new IllegalArgumentException("the rank must be given"));
        Shape shape = data.shape(rank);
        int highest = Math.min(shape.rows(), shape.cols());
        if (rank > highest) {
            throw new IllegalArgumentException("rank " + rank + " is impossible: the measurements cover "
                    + Figures.count(shape.rows(), "row") + " and " + Figures.count(shape.cols(), "column")
                    + ", so the rank is at most " + highest);
        }
        double perRow = rank * (ARRAYS_PER_UNKNOWN + (data.design() instanceof Cells ? (double) rank : 0));
        Heap.require(
                8 * (ARRAYS_PER_MEASUREMENT * (double) data.values().length + perRow * shape.stackedRows()),
                "fitting " + Figures.count(data.values().length, "measurement") + " at rank " + rank);
        return shape;
    }

    private Result run(Decision backend) {
        double[] start = start();
        objective.moveTo(start);
        LossKind kind = settings.loss().kind() == LossKind.AUTO
                ? LossKind.ADAPTIVE
                : settings.loss().kind();
        Recipe.Tuned tuned = new Recipe(descent, settings, units, data.design()).run(kind);
        settings.tolerance().ifPresent(tolerance -> descent.polish(start, tolerance));
        return new Result(model(), report(tuned, backend), Outliers.find(data, objective, tuned.noiseScale(), units));
    }

    private double[] start() {
        SplittableRandom random = new SplittableRandom(settings.seed());
        StartSpec start = settings.start().orElseGet(StartSpec.Spectral::new);
        if (start instanceof StartSpec.Warm warm) {
            return Starts.warm(objective, warm.model(), data, units, random);
        }
        return start instanceof StartSpec.Random
                ? Starts.random(objective.shape(), descent.entryVariance(), random)
                : Starts.spectral(objective, objective.targets(), objective.shape(), random);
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
                shape.semidefinite());
    }

    private Report report(Recipe.Tuned tuned, Decision backend) {
        Shape shape = objective.shape();
        double[] values = Svd.ofProduct(
                        shape.left(objective.point()),
                        shape.right(objective.point()),
                        objective.machine().kernels())
                .values();
        double noticeable = Math.max(NOTICEABLE * tuned.noiseScale(), RESOLVED)
                / objective.operator().gain();
        int effectiveRank =
                (int) Arrays.stream(values).filter(value -> value > noticeable).count();
        Warnings warnings = new Warnings();
        warnings.aboutOutcome(descent.outcome(), descent.budget().iterations());
        warnings.aboutData(data, shape, units);
        warnings.aboutRank(shape.rank(), effectiveRank);
        return new Report(
                data.values().length,
                shape.rank(),
                effectiveRank,
                Arrays.stream(values)
                        .map(value -> value * units.factor() * units.factor())
                        .toArray(),
                tuned.kind().label(),
                backend.used(),
                descent.outcome() == Outcome.CONVERGED,
                descent.budget().iterations(),
                units.objective(objective.value(), tuned.kind()),
                Sizes.rms(objective.residuals()) * units.value(),
                tuned.noiseScale() * units.value(),
                decisions(tuned, backend),
                warnings.sentences());
    }

    private List<Decision> decisions(Recipe.Tuned tuned, Decision backend) {
        List<Decision> decisions = new ArrayList<>();
        decisions.add(Decision.given("rank", Integer.toString(objective.shape().rank())));
        decisions.add(
                settings.loss().kind() == LossKind.AUTO
                        ? Decision.chosen("loss", tuned.kind().label(), "it learns the noise's shape")
                        : Decision.given("loss", tuned.kind().label()));
        tuned.bandwidth()
                .ifPresent(bandwidth -> decisions.add(number(
                        "bandwidth",
                        settings.loss().bandwidth(),
                        Figures.of(bandwidth * units.value()),
                        "from the fit's estimate of its own error")));
        String ridges = Arrays.stream(objective.ridge())
                .mapToObj(ridge -> Figures.of(units.userRidge(ridge, tuned.kind())))
                .collect(Collectors.joining(", "));
        decisions.add(number("ridge", settings.ridge(), ridges, "the noise's level over each component's strength"));
        decisions.add(settings.start()
                .map(start -> Decision.given("start", start.label()))
                .orElse(Decision.chosen("start", "spectral", "the leading singular vectors, without gross outliers")));
        decisions.add(
                settings.solver() == SolverKind.AUTO
                        ? Decision.chosen("solver", SolverKind.LBFGS.label(), "the fastest for most problems")
                        : Decision.given("solver", settings.solver().label()));
        decisions.add(backend);
        return List.copyOf(decisions);
    }

    private static Decision number(String name, OptionalDouble asked, String used, String reason) {
        return asked.isPresent()
                ? Decision.given(name, Figures.of(asked.getAsDouble()))
                : Decision.chosen(name, used, reason);
    }
}
