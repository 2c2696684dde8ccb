package org.rankfit.internal.solver.matrix;

/** Watches an error that falls unevenly, as a share of its first size. */
final class Convergence {

    /** Below this share, a run of steps with no new low means that only rounding is left. */
    private static final double NEAR_ROUNDING = 1e-9;

    private static final int PATIENCE = 30;

    /** A new low must beat the old one by a hundredth. */
    private static final double NEW_LOW = 0.99;

    private final double tolerance;
    private double lowest = Double.POSITIVE_INFINITY;
    private int sinceLowest;

    Convergence(double tolerance) {
        this.tolerance = tolerance;
    }

    /** Takes the error after a step, and returns whether the solve is done. */
    boolean reached(double error) {
        sinceLowest++;
        if (error < NEW_LOW * lowest) {
            lowest = error;
            sinceLowest = 0;
        }
        return error <= tolerance || (error <= NEAR_ROUNDING && sinceLowest >= PATIENCE);
    }

    int stepsSinceLowest() {
        return sinceLowest;
    }
}
