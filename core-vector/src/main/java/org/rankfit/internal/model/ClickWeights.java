package org.rankfit.internal.model;

/**
 * How a model of clicks weighs a row's cells. An absent cell is a 0 of weight 1, and a present one a 1 of more.
 *
 * @param weight what a cell of the usual count weighs beyond an absent one
 * @param usualCount the median of the counts
 * @param rowRidge a row's ridge over the summed weight of all its cells
 */
public record ClickWeights(double weight, double usualCount, double rowRidge) {
    /** Returns the share of {@link #weight} that a count earns: 1 for the usual, and about 1 more for each doubling. */
    public static double confidence(double count, double usualCount) {
        return StrictMath.log1p(Math.min(count / usualCount, Float.MAX_VALUE)) / StrictMath.log(2);
    }
}
