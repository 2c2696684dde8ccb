package org.rankfit.internal.solver.matrix;

import java.util.Arrays;

/**
 * The step of Barzilai and Borwein (1988): one over the curvature that the last step met. Such steps are fast because
 * they may go uphill for a while, so a trial need only beat the worst of the last few values (Grippo, Lampariello and
 * Lucidi, 1986).
 */
final class SpectralStep {

    private static final int WINDOW = 10;

    /** A step that met no curvature says nothing of how far the flat ground goes. */
    private static final double MAX_GROWTH = 10;

    /** Steps stay within this factor of the first, so that nothing overflows and a search ends. */
    private static final double RANGE = 1e10;

    private static final double RETREAT = 0.3;

    /** The share of the promised gain that a trial must deliver. */
    private static final double SUFFICIENT = 1e-4;

    private final double first;
    private final double[] recent = new double[WINDOW];
    private int count;
    private double length;

    SpectralStep(double first) {
        this.first = first;
        length = first;
    }

    double length() {
        return length;
    }

    /** Forgets the earlier values, and takes this one. */
    void restart(double value) {
        Arrays.fill(recent, value);
    }

    /** Returns whether a trial's value is low enough. One that is not finite never is. */
    boolean accepts(double value, double promisedGain, double rounding) {
        return Double.isFinite(value)
                && value <= Arrays.stream(recent).max().orElseThrow() - SUFFICIENT * promisedGain + rounding;
    }

    /** Shortens the step after a failed trial, and returns true. Once it is too short to matter, it starts over. */
    boolean retreat() {
        length *= RETREAT;
        if (length > first / RANGE) {
            return true;
        }
        length = first;
        return false;
    }

    /** Takes the value after a step, and the curvature along it. */
    void advance(double value, double curvature) {
        recent[count++ % WINDOW] = value;
        length = Math.min(
                curvature > 0 ? 1 / curvature : Double.MAX_VALUE, Math.min(MAX_GROWTH * length, RANGE * first));
    }
}
