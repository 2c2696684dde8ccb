package org.rankfit.internal.predict;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.BinaryLikelihood;
import org.rankfit.internal.likelihood.CategoryLikelihood;
import org.rankfit.internal.likelihood.CountLikelihood;
import org.rankfit.internal.likelihood.FixedDensity;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.RealLikelihood;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Curvature;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.recipe.Units;
import org.rankfit.spi.Kernels;

/** Estimates rows that the fit never saw, with the columns' factor held and the known rows' spread as the prior. */
public final class NewRows {
    /** The noise of an exact model is taken as this share of its entries. */
    private static final double SMALLEST_NOISE = 1e-9;

    /** The logistic function's slope is at most a quarter, so noise is at least so many times as large in logits. */
    private static final double LOGITS_PER_PROBABILITY = 4;

    /** Values are taken at least this far inside the logistic function's range. */
    private static final double LEAST_PROBABILITY = 0.01;

    private final Model model;
    private final Columns columns;
    private final int[] slots;
    private final Kernels kernels;
    private final Spread spread;
    private final Likelihood likelihood;

    /** The standard deviation of each column's noise, by slot. */
    private final double[] noise;

    /** How each entry moves along the prior's axes. */
    private final Factor loadings;

    private final OrdinaryErrors ordinary;
    private final double cut;

    public NewRows(Result result, Kernels kernels) {
        this.kernels = kernels;
        model = result.model();
        columns = model.columns();
        slots = columns.slotsOfEntries();
        Uncertainty uncertainty = result.uncertainty();
        boolean swept = uncertainty.colNoise().length > 0;
        spread = swept
                ? Spread.ofBeliefs(model.rows(), uncertainty.rowSpread(), kernels)
                : Spread.generous(model.rows(), kernels);
        noise = swept ? uncertainty.colNoise() : noiseOfErrors(uncertainty);
        loadings = model.entries().times(spread.axes(), kernels);
        likelihood = likelihood(swept);
        double[] surprises = uncertainty.surprises();
        ordinary = OrdinaryErrors.fit(surprises.length, i -> surprises[i] / uncertainty.standardSurprise(), 1);
        cut = ordinary.cut(result.report().measurements());
    }

    /** Takes a value or NaN for each slot. */
    public NewRow estimate(double[] values) {
        double[] scores = new double[columns.size()];
        // The fit may have chosen logs unasked, so a value that has none is an outlier and no error.
        Arrays.setAll(
                scores, slot -> columns.get(slot).kind() == Kind.LOG && values[slot] <= 0 ? ordinary.score(cut) : 0);
        double[] encoded = new double[slots.length];
        Arrays.setAll(
                encoded,
                entry -> Double.isNaN(values[slots[entry]]) || scores[slots[entry]] > 0
                        ? Double.NaN
                        : encode(values[slots[entry]], entry));
        int[] seen = IntStream.range(0, slots.length)
                .filter(entry -> !Double.isNaN(encoded[entry]))
                .toArray();
        RowPosterior posterior = posterior(seen, encoded);
        Factor factor = Factor.of(spread.mean().clone(), spread.mean().length, 1);
        factor.add(1, spread.axes().times(Factor.of(posterior.mean(), factor.rows(), 1), kernels), kernels);

        double[] rarities = posterior.rarities();
        for (int k = 0; k < seen.length; k++) {
            double size = Math.abs(rarities[k]);
            if (size > cut) {
                scores[slots[seen[k]]] = ordinary.score(size);
                encoded[seen[k]] = isReal(seen[k]) ? Double.NaN : encoded[seen[k]];
            }
        }
        double[] estimates = model.linear(factor.values());
        double[] deviations = new double[columns.size()];
        Arrays.setAll(
                deviations,
                slot -> Math.hypot(
                        noise[slot] * posterior.noiseScale(),
                        posterior.deviationAlong(loadings.row(columns.first(slot)))));
        Curvature curvature = model.curvature();
        if (curvature != null) {
            kernels.axpy(1, curvature.of(encoded, estimates), 0, estimates, 0, estimates.length);
            double[] gains = curvature.neighbours().errorFactors();
            Arrays.setAll(deviations, slot -> deviations[slot] * gains[columns.first(slot)]);
        }
        return new NewRow(factor.values(), estimates, deviations, scores, Map.of());
    }

    /** A real value's residual is measured in its noise. A likelihood holds its value itself, and gets the bare entry. */
    private RowPosterior posterior(int[] seen, double[] encoded) {
        Factor mean = Factor.of(spread.mean(), 1, spread.mean().length);
        Batch cells = new Batch(seen.length);
        boolean[] isReal = new boolean[seen.length];
        double[] units = new double[seen.length];
        double[] targets = new double[seen.length];
        for (int k = 0; k < seen.length; k++) {
            int entry = seen[k];
            isReal[k] = isReal(entry);
            units[k] = isReal[k] ? noise[slots[entry]] : model.linkScale();
            double wanted = isReal[k] ? beforeLink(encoded[entry]) : 0;
            targets[k] = Sizes.clip((wanted - mean.rowDot(0, model.entries(), entry)) / units[k], Units.LARGEST_VALUE);
            cells.col[k] = entry;
            cells.value[k] = isReal[k] ? 0 : (float) encoded[entry];
            cells.noise[k] = isReal[k] ? 1 : (float) (noise[slots[entry]] * noise[slots[entry]]);
        }
        Factor design = loadings.pickRows(seen.length, k -> seen[k]).scaleRows(k -> 1 / units[k]);
        return new RowPosterior(
                design, targets, isReal, new RowLoss(likelihood, cells, isReal, RowPosterior.CAUCHY_WIDTH), kernels);
    }

    private boolean isReal(int entry) {
        return columns.get(slots[entry]).kind().isReal();
    }

    private double encode(double value, int entry) {
        int slot = slots[entry];
        Column column = columns.get(slot);
        column.whyNot(value).ifPresent(needs -> {
            Axis axis = model.cols().axis();
            throw new IllegalArgumentException("the value in column " + axis.label(axis.indexOfSlot(slot)) + " is "
                    + value + ", but this model is of " + needs);
        });
        return column.encode(value, entry - columns.first(slot));
    }

    /** Only measured probabilities are real values behind a link. */
    private double beforeLink(double value) {
        double inside = Math.max(LEAST_PROBABILITY, Math.min(value, 1 - LEAST_PROBABILITY));
        return model.link() == Link.LOGISTIC ? Math.log(inside / (1 - inside)) : value;
    }

    private Likelihood likelihood(boolean dispersed) {
        Likelihood real = new RealLikelihood(FixedDensity.GAUSSIAN);
        Likelihood binary = new BinaryLikelihood(model.link() == Link.PROBIT ? Link.PROBIT : Link.LOGISTIC);
        Likelihood count = new CountLikelihood(dispersed);
        return columns.likelihood(slot -> switch (columns.get(slot).kind()) {
            case NUMBER, LOG -> real;
            case COUNT -> count;
            case BINARY -> binary;
            case CATEGORY ->
                new CategoryLikelihood(columns.first(slot), columns.get(slot).entries());
        });
    }

    /** A descent keeps no noise apart from its errors, which then stand in. */
    private double[] noiseOfErrors(Uncertainty uncertainty) {
        double[] rowSizes = model.rows().slots().columnSizes();
        double[] colSizes = model.cols().slots().columnSizes();
        double size = Sizes.rms(IntStream.range(0, rowSizes.length)
                .mapToDouble(c -> rowSizes[c] * colSizes[c])
                .toArray());
        double usual = Sizes.mad(uncertainty.surprises())
                * Sizes.median(uncertainty.rows().scale().clone());
        double level = Math.max(
                model.link() == Link.IDENTITY ? usual : LOGITS_PER_PROBABILITY * usual,
                Math.max(SMALLEST_NOISE * size, Double.MIN_NORMAL));
        Reliability cols = uncertainty.cols();
        return IntStream.range(0, columns.size())
                .mapToDouble(slot ->
                        Math.max(level * cols.scale()[slot] * Math.sqrt(1 + cols.doubt()[slot]), Double.MIN_NORMAL))
                .toArray();
    }
}
