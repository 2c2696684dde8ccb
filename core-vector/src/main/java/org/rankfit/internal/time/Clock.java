package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;

/**
 * Puts lines on even steps, by their times. Each line comes as many ticks after the one before it as their times say,
 * and at least one. Ticks that never have a line in a repeating pattern, such as nights or weekends, are no steps.
 *
 * @param tick the usual time between two lines
 * @param last the time of the latest line
 * @param open for each tick of the pattern, counted from the latest line, whether it is a step
 * @param steps each line's step
 */
@SuppressWarnings("ArrayRecordComponent")
public record Clock(double tick, double last, boolean[] open, int[] steps) {
    /** The longest holes are shortened until there are at most so many steps for each line. */
    private static final int STEPS_PER_LINE = 4;

    /** A short distance is at this quantile, and a multiple of it may be off by this share of it. */
    private static final double SHORT = 0.1;

    private static final double ROUNDING = 1e-3;

    /** A pattern has up to so many holes, such as the nights of a week, and is seen at least so many times. */
    private static final int MOST_HOLES = 7;

    private static final int FEWEST_REPEATS = 3;

    /** It must explain this share of the empty ticks, and a longer one so much more than a shorter. */
    private static final double EXPLAINED = 0.5;

    private static final double BETTER = 1.1;

    private static final int LONGEST_PATTERN = 1 << 20;

    /** No hole counts for more ticks, so that sums of them cannot overflow. */
    private static final double LONGEST_HOLE = 1e9;

    /** Takes finite times in any order. Lines with equal times share a step. */
    public static Clock of(double[] times) {
        int[] order = order(times);
        double[] apart = IntStream.range(1, times.length)
                .mapToDouble(i -> times[order[i]] - times[order[i - 1]])
                .filter(difference -> difference > 0)
                .sorted()
                .toArray();
        double tick = apart.length == 0 ? 1 : tick(apart);
        long[] ticks = new long[times.length];
        for (int i = times.length - 2; i >= 0; i--) {
            ticks[i] = ticks[i + 1] - ticks(times[order[i + 1]] - times[order[i]], tick);
        }
        boolean[] open = pattern(ticks);
        long[] jumps = jumps(ticks, open);
        long longest = Arrays.stream(jumps).max().orElse(1);
        while (total(jumps, longest) > (long) STEPS_PER_LINE * times.length) {
            longest /= 2;
        }
        int[] steps = new int[times.length];
        for (int i = 1; i < times.length; i++) {
            steps[order[i]] = steps[order[i - 1]] + (int) Math.min(jumps[i - 1], longest);
        }
        return new Clock(tick, times[order[times.length - 1]], open, steps);
    }

    /** Returns the number of steps up to the latest line. */
    public int length() {
        return Arrays.stream(steps).max().orElse(0) + 1;
    }

    /** Returns the times of the steps that follow the latest line. */
    public double[] next(int count) {
        double[] times = new double[count];
        long ticks = 0;
        for (int step = 0; step < count; step++) {
            do {
                ticks++;
            } while (!open[(int) (ticks % open.length)]);
            times[step] = last + ticks * tick;
        }
        return times;
    }

    /** Returns for each of some later times how many steps lie between the latest line and it. */
    public long[] later(double[] times) {
        int[] order = order(times);
        long[] ticks = new long[times.length + 1];
        for (int i = 0; i < times.length; i++) {
            ticks[i + 1] = ticks[i] + ticks(times[order[i]] - (i == 0 ? last : times[order[i - 1]]), tick);
        }
        long[] jumps = jumps(ticks, open);
        long[] later = new long[times.length];
        for (int i = 0; i < times.length; i++) {
            later[order[i]] = (i == 0 ? -1 : later[order[i - 1]]) + jumps[i];
        }
        return later;
    }

    /** The median distance, unless so many lines are missing that it is a multiple of a short one. */
    private static double tick(double[] apart) {
        double median = apart[(apart.length - 1) / 2];
        double shorter = apart[(int) (SHORT * apart.length)];
        boolean divides = Math.abs(Math.IEEEremainder(median, shorter)) < ROUNDING * shorter;
        return divides && median > (1 + ROUNDING) * shorter && Sizes.mean(apart) <= STEPS_PER_LINE * shorter
                ? shorter
                : median;
    }

    private static int[] order(double[] times) {
        return IntStream.range(0, times.length)
                .boxed()
                .sorted(Comparator.comparingDouble(line -> times[line]))
                .mapToInt(line -> line)
                .toArray();
    }

    private static long ticks(double time, double tick) {
        return time == 0 ? 0 : Math.max(Math.round(Sizes.clip(time / tick, LONGEST_HOLE)), 1);
    }

    private static long total(long[] jumps, long longest) {
        return Arrays.stream(jumps).map(jump -> Math.min(jump, longest)).sum();
    }

    /** Returns the steps from each of some rising ticks to the next. */
    private static long[] jumps(long[] ticks, boolean[] open) {
        int[] upTo = new int[open.length];
        Arrays.setAll(upTo, phase -> (phase == 0 ? 0 : upTo[phase - 1]) + (open[phase] ? 1 : 0));
        long[] steps = Arrays.stream(ticks)
                .map(at ->
                        Math.floorDiv(at, open.length) * upTo[open.length - 1] + upTo[Math.floorMod(at, open.length)])
                .toArray();
        return IntStream.range(1, ticks.length)
                .mapToLong(i -> Math.max(steps[i] - steps[i - 1], Math.min(ticks[i] - ticks[i - 1], 1)))
                .toArray();
    }

    /** A pattern's length is the usual distance from the end of a hole to that of a later one. */
    private static boolean[] pattern(long[] ticks) {
        long[] ends = IntStream.range(1, ticks.length)
                .filter(i -> ticks[i] - ticks[i - 1] > 1)
                .mapToLong(i -> ticks[i])
                .toArray();
        long span = 1 - ticks[0];
        boolean[] best = {true};
        double toBeat = EXPLAINED * (span - Arrays.stream(ticks).distinct().count());
        for (int holes = 1; holes <= Math.min(MOST_HOLES, ends.length - 1); holes++) {
            int skip = holes;
            long[] lengths = IntStream.range(skip, ends.length)
                    .mapToLong(i -> ends[i] - ends[i - skip])
                    .sorted()
                    .toArray();
            long length = lengths[lengths.length / 2];
            if (length <= LONGEST_PATTERN && FEWEST_REPEATS * length <= span) {
                boolean[] open = new boolean[(int) length];
                Arrays.stream(ticks).forEach(at -> open[Math.floorMod(at, open.length)] = true);
                double closed = (double) span
                        / length
                        * IntStream.range(0, open.length).filter(i -> !open[i]).count();
                if (closed > toBeat) {
                    best = open;
                    toBeat = BETTER * closed;
                }
            }
        }
        return best;
    }
}
