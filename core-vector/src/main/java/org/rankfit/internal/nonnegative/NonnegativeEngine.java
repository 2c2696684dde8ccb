package org.rankfit.internal.nonnegative;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Attempt;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Residuals;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.Outcome;

/** Fits U Vᵀ with no negative entry in U or V, and puts the result into the user's units, the largest part first. */
public final class NonnegativeEngine {
    /** The share of the values' squares that may lie below 0 without a warning. */
    private static final double NEGATIVE_SHARE = 0.1;

    private final Data data;
    private final Settings settings;
    private final Machine machine;

    public NonnegativeEngine(Data data, Settings settings, Machine machine) {
        this.data = data;
        this.settings = settings;
        this.machine = machine;
    }

    public Estimate fit() {
        Cells cells = data.cells();
        double unit = Math.max(Sizes.rms(data.values()), Double.MIN_NORMAL);
        double[] values =
                Arrays.stream(data.values()).map(value -> value / unit).toArray();
        NonnegativeSearch search = new NonnegativeSearch(cells, values, weights(), settings, machine);
        double[] heldOut = search.choose();
        Budget budget = new Budget(settings.maxIterations(), settings.progress());
        Outcome outcome = search.finish(budget);
        double[] errors = new double[values.length];
        Arrays.setAll(errors, search::error);
        double[] judged = heldOut.length > 0 ? heldOut : errors;
        double[] surprises = Sizes.sample(judged.length, Uncertainty.SAMPLE, i -> unit * judged[i]);
        double typical = Sizes.mad(surprises);

        Factor left = search.sweep().rows();
        Factor right = search.sweep().cols();
        double[] sizes = left.columnSizes();
        int[] order = Sizes.fallingOrder(sizes);
        Model model = Model.of(
                new Side(data.rows(), ordered(left, order, Math.sqrt(unit))),
                new Side(data.cols(), ordered(right, order, Math.sqrt(unit))),
                false,
                Link.IDENTITY,
                1,
                LossKind.SQUARED);
        double[] ridge = new double[order.length];
        Arrays.fill(ridge, search.ridge() * unit);
        Residuals residuals = new Errors(data, model, errors);
        double rmse = Sizes.rms(IntStream.range(0, errors.length)
                .mapToDouble(cell -> data.values()[cell] - residuals.expected(cell))
                .toArray());
        Report report = new Report(
                values.length,
                order.length,
                Sizes.countAbove(sizes, 0),
                Arrays.stream(Svd.ofProduct(left, right, machine.kernels()).values())
                        .map(value -> value * unit)
                        .toArray(),
                machine.kernels().name(),
                outcome == Outcome.CONVERGED,
                budget.iterations(),
                Math.min(values.length * rmse * rmse / 2, Double.MAX_VALUE),
                rmse,
                typical,
                new double[0],
                decisions(order.length, ridge[0], search.trials.size()),
                search.trials.stream()
                        .map(trial -> new Attempt(
                                "nonnegative, ridge " + Figures.of(trial.firmness()) + " variances",
                                trial.rank(),
                                unit * trial.error()))
                        .toList(),
                warnings(values));
        return new Estimate(
                model,
                new Criterion(
                        new Tuned(LossKind.SQUARED, typical, 0, 0),
                        ridge,
                        GramPenalty.NONE,
                        new double[0],
                        new double[0],
                        false),
                Uncertainty.of(Reliability.even(cells.rows()), Reliability.even(cells.cols()), surprises, true),
                report,
                residuals,
                outcome,
                false);
    }

    /** Returns the weights over their mean. */
    private double[] weights() {
        double[] given = data.weights();
        double mean = given == null ? 1 : Sizes.mean(given);
        return IntStream.range(0, data.values().length)
                .mapToDouble(cell -> given == null ? 1 : given[cell] / mean)
                .toArray();
    }

    private List<Decision> decisions(int parts, double ridge, int trials) {
        String why = trials == 0
                ? "the usual; there are too few cells to hold any out"
                : "the best of " + trials + " on held-out cells";
        String rank = Integer.toString(parts);
        return List.of(
                settings.rank().isPresent() ? Decision.given("rank", rank) : Decision.chosen("rank", rank, why),
                Decision.given("model", "nonnegative"),
                Decision.chosen("loss", "squared", "the nonnegative model's own"),
                Decision.chosen("ridge", Figures.of(ridge), why));
    }

    /** Noise may take a value below 0, but then the negative values are the smaller part. */
    private static List<String> warnings(double[] values) {
        double below = Arrays.stream(values)
                .filter(value -> value < 0)
                .map(value -> value * value)
                .sum();
        return below > NEGATIVE_SHARE * values.length
                ? List.of("Much of the data is below 0, which nonnegative factors cannot fit.")
                : List.of();
    }

    private static Factor ordered(Factor factor, int[] order, double scale) {
        Factor sorted = Factor.zeros(factor.rows(), factor.rank());
        for (int c = 0; c < order.length; c++) {
            factor.copyColumns(order[c], 1, sorted, c);
        }
        return sorted.scaleColumns(c -> scale);
    }

    /** Takes the weighted errors on values near 1. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Errors(Data data, Model model, double[] errors) implements Residuals {
        @Override
        public int size() {
            return errors.length;
        }

        @Override
        public int measurement(int position) {
            return data.cells().userIndex(position);
        }

        @Override
        public double expected(int position) {
            return model.entry(data.cells().row(position), data.cells().col(position));
        }

        @Override
        public double leftOut(int position) {
            return expected(position);
        }

        @Override
        public double surprise(int position) {
            return errors[position];
        }

        @Override
        public double leastScale() {
            return NonnegativeSearch.EXACT;
        }
    }
}
