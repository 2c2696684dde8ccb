package org.rankfit.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * Everything that a fit leaves behind, and that a model file holds.
 *
 * @param clicks present in a model of clicks
 * @param nonnegative whether both factors were kept at 0 or above, as a new row's then is
 */
public record Result(
        Model model,
        Criterion criterion,
        Uncertainty uncertainty,
        Report report,
        Outliers outliers,
        CellCounts counts,
        @Nullable ClickWeights clicks,
        boolean nonnegative) {

    public Result with(Outliers newOutliers) {
        return new Result(model, criterion, uncertainty, report, newOutliers, counts, clicks, nonnegative);
    }

    /** Returns whether the factors have columns behind their offsets, which serve the lines that have only features. */
    public boolean hasTastes() {
        return model.entries().rank() > criterion.ridge().length + 2;
    }
}
