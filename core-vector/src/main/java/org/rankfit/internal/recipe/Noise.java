package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.operator.Cells;

/**
 * What a fit knows of its own errors, in the fit's units. An error is measured less expected, times the root of the
 * measurement's weight; for a likelihood it is the signed root of the deviance.
 *
 * @param leftOut the error that a measurement would have if it were left out of the fit
 * @param leftOutValue what would then be expected of it
 * @param surprise that error over the size that it is expected to have, up to one factor for all
 * @param miss measured less expected as it stands, with no weight
 */
public record Noise(
        Reliability rows,
        Reliability cols,
        IntToDoubleFunction leftOut,
        IntToDoubleFunction leftOutValue,
        IntToDoubleFunction surprise,
        IntToDoubleFunction miss) {

    /** Measures some errors against their widths, which are rescaled so that a typical one of them is 1. */
    public Uncertainty calibrated(Evidence judges, IntToDoubleFunction error) {
        int[] sample = Sizes.positions(judges.size(), Math.min(judges.size(), Uncertainty.SAMPLE));
        Optional<Cells> cells = judges.operator().cells();
        IntToDoubleFunction width = cells.isEmpty()
                ? i -> 1
                : i -> rows.width(cells.get().row(i), cols, cells.get().col(i));
        double typical = Sizes.median(Arrays.stream(sample).mapToDouble(width).toArray());
        double[] surprises = Arrays.stream(sample)
                .mapToDouble(i -> error.applyAsDouble(i) / width.applyAsDouble(i))
                .toArray();
        return Uncertainty.of(rows, cols, surprises, cells.isPresent()).rescaled(typical, typical);
    }
}
