package org.rankfit.internal.predict;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.NonnegativeSolver;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Result;
import org.rankfit.spi.Kernels;

/** Estimates rows that a nonnegative model never saw, as mixtures of its parts in amounts of 0 or more. */
public final class NewNonnegativeRows {
    private static final int PASSES = 5000;
    private static final double TOLERANCE = 1e-20;

    private final Model model;
    private final double[] ridge;
    private final double error;
    private final double noise;
    private final Kernels kernels;

    public NewNonnegativeRows(Result result, Kernels kernels) {
        this.kernels = kernels;
        model = result.model();
        ridge = result.criterion().ridge();
        noise = result.report().trainRmse();
        error = result.uncertainty().standardSurprise();
    }

    /** Takes a value or NaN for each slot. The ridge pulls towards the mean row, as it did in the fit. */
    public NewRow estimate(double[] values) {
        int[] seen = IntStream.range(0, values.length)
                .filter(slot -> !Double.isNaN(values[slot]))
                .toArray();
        double[] factor = model.rows().row(-1);
        if (seen.length > 0) {
            // Each factor holds the root of the values' unit, which is taken out so that no square leaves the range.
            double unit = Math.max(Sizes.max(factor), Double.MIN_NORMAL);
            Factor parts = model.cols().rows(seen).scaleColumns(c -> 1 / unit);
            double[] measured =
                    Arrays.stream(seen).mapToDouble(slot -> values[slot] / unit).toArray();
            Factor system = parts.gram(kernels);
            double[] pull =
                    Factor.of(measured, 1, seen.length).times(parts, kernels).values();
            for (int c = 0; c < factor.length; c++) {
                system.set(c, c, system.get(c, c) + ridge[c] / unit / unit);
                pull[c] += ridge[c] / unit / unit * factor[c];
            }
            NonnegativeSolver.solve(system, pull, noise / unit * (noise / unit), factor, PASSES, TOLERANCE);
        }
        double[] deviations = new double[values.length];
        Arrays.fill(deviations, error);
        return new NewRow(factor, model.linear(factor), deviations, new double[values.length], Map.of());
    }
}
