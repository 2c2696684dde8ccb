package org.rankfit.internal.time;

import java.util.SplittableRandom;

/** Chooses cells to hold out, in gaps shaped like the panel's own. */
public final class HeldGaps {
    /** About this share of the values is held out, in windows of which there are so many. */
    private static final double SHARE = 0.08;

    private static final int WINDOWS = 24;

    /** The panel's own gaps must give this share of that. A panel without gaps is there to be forecast. */
    private static final double ENOUGH = 0.25;

    /** Its runs of blank steps are from 1 to so many long. */
    private static final int LONGEST_RUN = 8;

    private HeldGaps() {}

    /** The gaps of some stretches of time are copied to other stretches, in all the series at once. */
    public static boolean[][] of(Readings readings, long seed) {
        int steps = readings.steps();
        boolean[][] held = new boolean[readings.series()][steps];
        long values = 0;
        for (int series = 0; series < held.length; series++) {
            for (int t = 0; t < steps; t++) {
                values += readings.has(series, t) ? 1 : 0;
            }
        }
        SplittableRandom random = new SplittableRandom(seed);
        int length = Math.max(steps / WINDOWS, 1);
        long count = 0;
        for (int window = 0; window < 2 * WINDOWS && count < SHARE * values; window++) {
            int from = random.nextInt(steps - length + 1);
            int to = random.nextInt(steps - length + 1);
            for (int series = 0; series < held.length; series++) {
                for (int t = 0; t < length; t++) {
                    count += readings.has(series, from + t) ? 0 : hold(readings, held, series, to + t);
                }
            }
        }
        while (count < ENOUGH * SHARE * values) {
            int first = random.nextInt(steps);
            int end = Math.min(first + 1 + random.nextInt(Math.min(length, LONGEST_RUN)), steps);
            for (int series = 0; series < held.length; series++) {
                for (int t = first; t < end; t++) {
                    count += hold(readings, held, series, t);
                }
            }
        }
        return held;
    }

    /** Returns how many cells are newly held. */
    private static int hold(Readings readings, boolean[][] held, int series, int step) {
        boolean isNew = readings.has(series, step) && !held[series][step];
        held[series][step] |= isNew;
        return isNew ? 1 : 0;
    }
}
