package org.rankfit;

/** A range that a new measurement of a cell falls in with a stated probability. */
public final class Interval {

    private final double lower;
    private final double upper;

    static Interval of(double[] ends) {
        return new Interval(ends[0], ends[1]);
    }

    private Interval(double lower, double upper) {
        this.lower = lower;
        this.upper = upper;
    }

    /** Returns the lower end. */
    public double lower() {
        return lower;
    }

    /** Returns the upper end. */
    public double upper() {
        return upper;
    }

    /** Returns whether a value lies in the range, the ends included. */
    public boolean contains(double value) {
        return lower <= value && value <= upper;
    }

    @Override
    public String toString() {
        return "[" + lower + ", " + upper + "]";
    }
}
