package org.rankfit.internal.time;

import java.util.SplittableRandom;

/** Chooses cells to hold out, in gaps shaped like the panel's own. */
public final class HeldGaps {
    /** About this share of the values is held out, by copying each gap at most so many times. */
    private static final double SHARE = 0.08;

    private static final int MOST_COPIES = 4;

    /** A copy is cut to this share of the steps, so that a sensor that was installed late keeps its values. */
    private static final double LONGEST = 0.125;

    /** The panel's own gaps must give this share of that. A panel without gaps is there to be forecast. */
    private static final double ENOUGH = 0.5;

    /** Its runs of blank steps are from 1 to so many long. */
    private static final int LONGEST_RUN = 8;

    private final Readings readings;
    private final boolean[][] held;
    private final int steps;
    private final int longest;
    private final SplittableRandom random;
    private long count;

    private HeldGaps(Readings readings, long seed) {
        this.readings = readings;
        held = new boolean[readings.series()][readings.steps()];
        steps = readings.end();
        longest = (int) Math.ceil(LONGEST * steps);
        random = new SplittableRandom(seed);
    }

    /**
     * Copies gaps, whole, to the same phase of other cycles.
     *
     * @param owners for each series, the first of those that are measured together with it
     */
    public static boolean[][] of(Readings readings, int[] owners, int[] periods, long seed) {
        HeldGaps gaps = new HeldGaps(readings, seed);
        gaps.choose(periods.length == 0 ? 1 : periods[0]);
        for (int series = 0; series < owners.length; series++) {
            gaps.held[series] = gaps.held[owners[series]];
        }
        return gaps.held;
    }

    private void choose(int period) {
        int[] missing = new int[readings.steps()];
        long values = 0;
        long copied = 0;
        for (int series = 0; series < held.length; series++) {
            for (int t = 0, run = 0; t < missing.length; t++) {
                run = readings.has(series, t) ? 0 : run + 1;
                missing[t] += run > 0 ? 1 : 0;
                values += run > 0 ? 0 : 1;
                copied += run > 0 && run <= longest ? 1 : 0;
            }
        }
        // A copy that falls on a gap holds nothing out.
        double copies = Math.min(SHARE * held.length * missing.length / (copied + 1), MOST_COPIES);
        for (int pass = 0; pass < copies; pass++) {
            copyGaps(missing, period, copies - pass);
        }
        while (count < ENOUGH * SHARE * values) {
            int first = random.nextInt(steps);
            int length = 1 + random.nextInt(Math.min(longest, LONGEST_RUN));
            for (int series = 0; series < held.length; series++) {
                hold(series, first, length);
            }
        }
    }

    /** Where most series are missing, they failed together, and so their gaps are copied together. */
    private void copyGaps(int[] missing, int period, double chance) {
        double[] shared = random.doubles(missing.length).toArray();
        for (int series = 0; series < held.length; series++) {
            for (int first = 0, end; first < missing.length; first = end + 1) {
                end = first;
                while (end < missing.length && !readings.has(series, end)) {
                    end++;
                }
                if (end > first) {
                    // One draw says whether the gap is copied, and where to.
                    double draw = (2 * missing[first] > held.length ? shared[first] : random.nextDouble())
                            / Math.min(chance, 1);
                    if (draw < 1) {
                        hold(
                                series,
                                first % period + period * (int) (draw * steps / period),
                                Math.min(end - first, longest));
                    }
                }
            }
        }
    }

    private void hold(int series, int first, int length) {
        for (int t = first; t < Math.min(first + length, steps); t++) {
            count += readings.has(series, t) && !held[series][t] ? 1 : 0;
            held[series][t] = readings.has(series, t);
        }
    }
}
