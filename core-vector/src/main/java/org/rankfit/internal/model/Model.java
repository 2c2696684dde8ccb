package org.rankfit.internal.model;

import org.rankfit.internal.loss.Link;

/**
 * What predicts: the two factors, in the data's own units, and the link from their product to a measurement.
 *
 * @param linkScale what an entry is divided by before the link: the probit's σ, and otherwise 1
 */
public record Model(Side rows, Side cols, boolean semidefinite, Link link, double linkScale) {

    /** Predicts by slot; a negative slot stands for the mean of the others. */
    public double predict(int rowSlot, int colSlot) {
        return link.mean(rows.dot(rowSlot, cols, colSlot) / linkScale);
    }
}
