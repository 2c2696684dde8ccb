package org.rankfit.internal.sweep;

import java.io.Serializable;

/**
 * How boldly a sweep moves.
 *
 * @param renewal the share of the way to its new value that each stand-in moves
 * @param stride the length of a {@link DiagonalStep}, where 1 reaches the minimum along its direction
 */
record Pace(float renewal, float stride) implements Serializable {
    /** The stand-ins stay as they are, and the beliefs follow them. */
    static final Pace SETTLING = new Pace(0, 1);
}
