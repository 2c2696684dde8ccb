package org.rankfit.internal.predict;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.ClickWeights;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Result;
import org.rankfit.spi.Kernels;

/** Estimates rows that a model of clicks never saw, by solving the equations that its own rows solved. */
public final class NewClickRows {
    private final Model model;
    private final ClickWeights weights;
    private final Kernels kernels;

    /** A column that only its features describe was in no row's equations. */
    private final int[] counts;

    private final Factor gram;
    private final long clickedCols;

    public NewClickRows(Result result, Kernels kernels) {
        this.kernels = kernels;
        model = result.model();
        weights = Objects.requireNonNull(result.clicks());
        counts = result.counts().cols();
        Factor cols = model.cols().slots();
        gram = cols.withRank(cols.rank())
                .scaleRows(slot -> Math.min(counts[slot], 1))
                .gram(kernels);
        clickedCols = Arrays.stream(counts).filter(count -> count > 0).count();
    }

    /** Takes a count or NaN for each slot. A row without clicks is the mean of the known rows. */
    public NewRow estimate(double[] values) {
        Axis axis = model.cols().axis();
        for (int slot = 0; slot < values.length; slot++) {
            if (values[slot] < 0) {
                throw new IllegalArgumentException("the value in column " + axis.label(axis.indexOfSlot(slot)) + " is "
                        + values[slot] + ", but a count cannot be negative");
            }
        }
        int[] clicked = IntStream.range(0, values.length)
                .filter(slot -> values[slot] > 0)
                .toArray();
        double[] factor = clicked.length == 0 ? model.rows().row(-1) : solve(clicked, values);
        return new NewRow(factor, model.linear(factor), new double[values.length], new double[values.length], Map.of());
    }

    private double[] solve(int[] clicked, double[] values) {
        double[] extras = Arrays.stream(clicked)
                .mapToDouble(slot -> weights.weight() * ClickWeights.confidence(values[slot], weights.usualCount()))
                .toArray();
        Factor seen = model.cols().rows(clicked);
        Factor weighted = model.cols().rows(clicked).scaleRows(k -> extras[k] + (counts[clicked[k]] > 0 ? 0 : 1));
        Factor system = seen.transposeTimes(weighted, kernels).add(1, gram, kernels);
        double ridge = weights.rowRidge() * (clickedCols + Sizes.sum(extras, 0, extras.length));
        int rank = system.rank();
        Blocks inverse = new Blocks(system.values(), 1, rank, rank);
        for (int c = 0; c < rank; c++) {
            inverse.addToDiagonal(0, c, ridge);
        }
        inverse.invert(0);
        double[] slopes = Arrays.stream(extras).map(extra -> 1 + extra).toArray();
        return Factor.of(slopes, 1, slopes.length)
                .times(seen, kernels)
                .times(system, kernels)
                .values();
    }
}
