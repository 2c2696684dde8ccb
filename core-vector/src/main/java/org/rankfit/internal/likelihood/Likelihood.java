package org.rankfit.internal.likelihood;

import java.io.Serializable;

/**
 * How measurements depend on their cells' entries. A likelihood knows no factors: it gets each cell's left-out
 * estimate, and answers with the slope and the precision of the cell's next pull.
 */
public interface Likelihood extends Serializable {

    /** Sets the slope, precision, surprise and share of a range of cells. Several threads may call it at once. */
    void respond(Batch cells, int from, int to);

    /** Returns minus the log density of a cell's value, given its left-out estimate, after {@link #respond}. */
    double loss(Batch cells, int cell);

    /** Returns the signed number of standard deviations that a cell's value lies out, after {@link #respond}. */
    default double rarity(Batch cells, int cell) {
        return cells.surprise[cell];
    }

    /**
     * Learns whatever the likelihood leaves open, before each sweep.
     *
     * @param settled whether the errors are by now mostly noise, and so show its shape
     */
    default void learn(Batch sample, boolean settled) {}

    /** Returns whether {@link #learn} needs every cell, and not only a sample. */
    default boolean needsAllCells() {
        return false;
    }
}
