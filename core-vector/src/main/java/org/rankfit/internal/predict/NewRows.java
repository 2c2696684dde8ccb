package org.rankfit.internal.predict;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.CauchyLoss;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.loss.LogisticLoss;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.loss.PoissonLoss;
import org.rankfit.internal.loss.ProbitLoss;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.recipe.RowFit;
import org.rankfit.internal.recipe.Units;
import org.rankfit.spi.Kernels;

/** Estimates rows that the fit never saw, with the columns' factor held and the known rows' spread as the prior. */
public final class NewRows {

    /** Cauchy's width for 95% efficiency under Gaussian noise, in noise scales. */
    private static final double CAUCHY_WIDTH = 2.4;

    /** The noise of an exact model is taken as this share of its entries. */
    private static final double SMALLEST_NOISE = 1e-9;

    /** A row's own noise scale counts as much as the usual one once it has so many cells to spare. */
    private static final double PRIOR_CELLS = 3;

    /** With so many cells for each component, outliers cannot capture a fit, and one start is enough. */
    private static final int AMPLE_CELLS = 8;

    /** The logistic function's slope is at most a quarter, so noise is at least so many times as large in logits. */
    private static final double LOGITS_PER_PROBABILITY = 4;

    /** Values are taken at least this far inside the logistic function's range. */
    private static final double LEAST_PROBABILITY = 0.01;

    private final Model model;
    private final LossKind loss;
    private final Machine machine;
    private final Reliability cols;
    private final Spread spread;
    private final double noise;

    public NewRows(Result result, Kernels kernels) {
        model = result.model();
        loss = result.criterion().loss().kind();
        machine = Machine.serial(kernels);
        cols = result.uncertainty().cols();
        spread = Spread.generous(model.rows(), kernels);
        double[] rowSizes = model.rows().slots().columnSizes();
        double[] colSizes = model.cols().slots().columnSizes();
        double size = Sizes.rms(IntStream.range(0, rowSizes.length)
                .mapToDouble(c -> rowSizes[c] * colSizes[c])
                .toArray());
        double usual = Sizes.mad(result.uncertainty().surprises())
                * Sizes.median(result.uncertainty().rows().scale().clone());
        noise = Math.max(
                model.link() == Link.IDENTITY ? usual : LOGITS_PER_PROBABILITY * usual,
                Math.max(SMALLEST_NOISE * size, Double.MIN_NORMAL));
    }

    /** Takes a value or NaN for each column, and returns the estimate of each. */
    public double[] estimate(double[] values) {
        Axis axis = model.cols().axis();
        int[] seen = IntStream.range(0, values.length)
                .filter(col -> !Double.isNaN(values[col]) && axis.slotOf(col) >= 0)
                .toArray();
        Arrays.stream(seen).forEach(col -> check(values[col], axis.label(col)));
        Factor row = Factor.of(spread.mean().clone(), spread.mean().length, 1);
        if (seen.length > 0) {
            double[] shift = fit(
                    Arrays.stream(seen).map(axis::slotOf).toArray(),
                    Arrays.stream(seen).mapToDouble(col -> values[col]).toArray());
            row.add(1, spread.axes().times(Factor.of(shift, shift.length, 1), machine.kernels()), machine.kernels());
        }
        return IntStream.range(0, values.length)
                .mapToDouble(
                        col -> model.mean(machine.dot(row.values(), model.cols().row(axis.slotOf(col)))))
                .toArray();
    }

    private void check(double value, String column) {
        boolean allowed = loss.isBinary() ? value == 0 || Math.abs(value) == 1 : loss != LossKind.POISSON || value >= 0;
        if (!allowed) {
            throw new IllegalArgumentException(
                    "the value in column " + column + " is " + value + ", but this model is of "
                            + (loss.isBinary() ? "0 and 1, or -1 and 1" : "counts, which cannot be negative"));
        }
    }

    /** Returns the row's place along the prior's axes. */
    private double[] fit(int[] slots, double[] values) {
        Factor held = model.cols().slots().pickRows(slots.length, i -> slots[i]);
        double[] targets = held.times(Factor.of(spread.mean(), held.rank(), 1), machine.kernels())
                .values();
        IntToDoubleFunction unit = loss.isLikelihood()
                ? i -> model.linkScale()
                : i -> noise * cols.scale()[slots[i]] * Math.sqrt(1 + cols.doubt()[slots[i]]);
        Arrays.setAll(
                targets, i -> Sizes.clip((entry(values[i]) - targets[i]) / unit.applyAsDouble(i), Units.LARGEST_VALUE));
        Factor design = held.times(spread.axes(), machine.kernels()).scaleRows(i -> 1 / unit.applyAsDouble(i));
        return loss.isLikelihood()
                ? withNoise(design, targets, 1).minimize(likelihood(values), new double[design.rank()])
                : robust(design, targets);
    }

    /** A likelihood holds the values itself, and is given the bare entries. */
    private double entry(double value) {
        if (model.link() == Link.IDENTITY) {
            return value;
        }
        double inside = Math.max(LEAST_PROBABILITY, Math.min(value, 1 - LEAST_PROBABILITY));
        return loss.isLikelihood() ? 0 : Math.log(inside / (1 - inside));
    }

    private LossTerm likelihood(double[] values) {
        double[] signs = Arrays.stream(values).map(value -> value > 0 ? 1 : -1).toArray();
        return switch (loss) {
            case LOGISTIC -> new LogisticLoss(machine, signs);
            case PROBIT -> new ProbitLoss(machine, signs, 1);
            default -> new PoissonLoss(machine, values, i -> 1);
        };
    }

    /** Fits under the usual noise, and then under the noise that the row itself shows. */
    private double[] robust(Factor design, double[] targets) {
        RowFit first = withNoise(design, targets, 1);
        LossTerm cauchy = new CauchyLoss(machine, CAUCHY_WIDTH);
        double[] row = first.robustFits(CAUCHY_WIDTH, new SplittableRandom(0))
                .limit(targets.length >= AMPLE_CELLS * design.rank() ? 1 : Long.MAX_VALUE)
                .min(Comparator.comparingDouble(candidate -> first.value(cauchy, candidate)))
                .orElseThrow();
        int spare = targets.length - design.rank();
        if (spare < 2) {
            return row;
        }
        double[] sizes =
                Arrays.stream(first.residuals(row)).map(Math::abs).sorted().toArray();
        double own = Sizes.DEVIATION_PER_MEDIAN * sizes[design.rank() + (spare - 1) / 2];
        double scale = Math.sqrt((PRIOR_CELLS + spare * own * own) / (PRIOR_CELLS + spare));
        return withNoise(design, targets, scale).minimize(new CauchyLoss(machine, CAUCHY_WIDTH * scale), row);
    }

    private RowFit withNoise(Factor design, double[] targets, double scale) {
        double[] ridge = new double[design.rank()];
        Arrays.fill(ridge, scale * scale);
        return new RowFit(machine.kernels(), design, targets, ridge);
    }
}
