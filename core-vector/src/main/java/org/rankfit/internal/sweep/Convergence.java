package org.rankfit.internal.sweep;

import java.util.OptionalDouble;

/** Says when a run of sweeps may stop, and how boldly the next one may move. */
final class Convergence {
    /** A sweep that moves the estimates by under a sixth of their own uncertainty has nothing left to gain. */
    private static final double LOOSEST = 3e-2;

    /** A small table is cheap, so it goes on until they move by 1.5% of it, and then depends less on its order. */
    private static final double TIGHTEST = 2e-4;

    /** Small steps in one direction add up, so the loss of a cell must also have all but stopped falling. */
    private static final double GAIN_PER_STEP = 5;

    /** From so many cells on, a table gets the loosest rule at once. */
    private static final double LARGE = 1e6;

    /** The rule tightens a little faster than a table shrinks, since a smaller one has weaker components to wait for. */
    private static final double STEEPNESS = 1.2;

    /** After so many sweeps the rule loosens, and the pace slows, since some cells are then only taking turns. */
    private static final double PATIENCE = 30;

    private static final double MOST_LATENESS = 10;

    /** A stand-in moves this share of the way in a sweep, or two cells that contradict each other would take turns. */
    private static final double PACE = 0.7;

    /**
     * Each side's step makes room for a like one of the other, so going past the minimum brings weak components out in
     * fewer sweeps (successive over-relaxation). A fit that has arrived would swing, so this lasts only while each sweep
     * lowers the loss of a cell briskly.
     */
    private static final float OVERSHOOT = 1.35f;

    private static final double BRISK = 0.003;

    /** Under a tolerance, steps that set no new low in so many sweeps are rounding. */
    private static final int STALLED = 20;

    private final double usual;
    private final OptionalDouble tolerance;
    private int sweeps;
    private double lastGain;
    private double firstStep;
    private double smallestStep = Double.POSITIVE_INFINITY;
    private int smallestAt;

    /** A tolerance is the share of the first sweep's step at which to stop. */
    Convergence(long cells, OptionalDouble tolerance) {
        usual = Math.max(TIGHTEST, LOOSEST * StrictMath.pow((double) cells / LARGE, STEEPNESS));
        this.tolerance = tolerance;
    }

    Pace pace() {
        return new Pace((float) (PACE / (lateness() * lateness())), lastGain > BRISK ? OVERSHOOT : 1);
    }

    /** Takes the reading after each sweep, and how much the sweep lowered its loss. */
    boolean isReached(Reading reading, double gain) {
        sweeps++;
        lastGain = gain;
        firstStep = sweeps == 1 ? reading.step() * reading.variance() : firstStep;
        if (tolerance.isEmpty()) {
            double allowed = Math.min(usual * StrictMath.pow(lateness(), 4), LOOSEST);
            return reading.step() <= allowed * reading.doubt() && gain <= GAIN_PER_STEP * allowed;
        }
        double step = reading.step() * reading.variance();
        if (step < smallestStep / 2) {
            smallestStep = step;
            smallestAt = sweeps;
        }
        boolean stalled = sweeps - smallestAt >= STALLED && reading.step() <= LOOSEST * reading.doubt();
        return stalled || step <= firstStep * tolerance.getAsDouble() * tolerance.getAsDouble();
    }

    /** Returns whether the pace has slowed so far that further sweeps would change nothing. */
    boolean isHopeless() {
        return lateness() > MOST_LATENESS;
    }

    private double lateness() {
        return Math.max(sweeps / PATIENCE, 1);
    }
}
