package org.rankfit.internal.model;

/** What a fit says of each of its measurements, by position and in the user's units. */
public interface Residuals {

    int size();

    /** Returns the user's number for a measurement. */
    int measurement(int position);

    double expected(int position);

    /** Returns what would be expected had the measurement been left out. */
    double leftOut(int position);

    /** Returns the left-out error over the size that it should have, up to one factor for all. */
    double surprise(int position);

    /** Returns whether the fit itself took a measurement for a gross error, which is then an outlier whatever its surprise. */
    default boolean isRejected(int position) {
        return false;
    }

    /** Returns the least that this factor can be. */
    double leastScale();
}
