package org.rankfit.internal.estimate;

/** What predicts: the two factors, in the data's own units. */
public record Model(Side rows, Side cols, boolean semidefinite) {

    /** Predicts by slot; a negative slot stands for the mean of the others. */
    public double predict(int rowSlot, int colSlot) {
        return rows.dot(rowSlot, cols, colSlot);
    }
}
