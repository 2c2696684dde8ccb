package org.rankfit.internal.model;

import org.rankfit.internal.loss.Link;

/**
 * What predicts: the two factors, in the data's own units, and the link from their product to a measurement. A model
 * with offsets has two more columns in each: [s·u, shift, s] and [s·v, s, shift], where s is a spread.
 *
 * @param linkScale what an entry is divided by before the link: the probit's σ, and otherwise 1
 */
public record Model(Side rows, Side cols, boolean semidefinite, Link link, double linkScale) {

    /** Predicts by slot; a negative slot stands for the mean of the others. */
    public double predict(int rowSlot, int colSlot) {
        return mean(entry(rowSlot, colSlot));
    }

    /** Returns an entry of the matrix, before the link. */
    public double entry(int rowSlot, int colSlot) {
        return rows.dot(rowSlot, cols, colSlot);
    }

    public double mean(double entry) {
        return link.mean(entry / linkScale);
    }
}
