package org.rankfit.formats;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Round moments for uneven times, in seconds. On a step that divides the day, a daily cycle stays a whole number of steps.
 *
 * @param phase the time of one of the moments
 */
record Grid(double step, double phase) {
    private static final int MINUTE = 60;
    private static final int HOUR = 60 * MINUTE;
    private static final int DAY = 24 * HOUR;

    /** Times are even if all but this share of their distances are multiples of the short one at this quantile. */
    private static final double FEW = 0.1;

    /** The moments begin at a multiple of this share of a step. */
    private static final double PHASES = 4;

    /** Returns the distances between neighbouring times, in rising order. */
    static double[] distances(double[] times) {
        double[] sorted = Arrays.stream(times).distinct().sorted().toArray();
        return IntStream.range(1, sorted.length)
                .mapToDouble(i -> sorted[i] - sorted[i - 1])
                .sorted()
                .toArray();
    }

    /** Returns the grid of the usual distance, unless the times are even already or come more often than seconds. */
    static Optional<Grid> of(double[] times) {
        double[] distances = distances(times);
        if (distances.length == 0 || distances[distances.length / 2] < 1) {
            return Optional.empty();
        }
        double shortest = distances[(int) (FEW * distances.length)];
        if (Arrays.stream(distances)
                        .filter(distance -> distance % shortest != 0)
                        .count()
                <= FEW * distances.length) {
            return Optional.empty();
        }
        double usual = distances[distances.length / 2];
        double step = DoubleStream.concat(
                        IntStream.rangeClosed(1, DAY).filter(Grid::isRound).asDoubleStream(),
                        DoubleStream.of(DAY * Math.ceil(usual / DAY - 0.5)))
                .boxed()
                .min(Comparator.comparingDouble(round -> Math.abs(Math.log(round / usual))))
                .orElseThrow();
        // Taken as angles, the times point to where they gather within a step.
        double sines = Arrays.stream(times)
                .map(time -> Math.sin(2 * Math.PI * (time % step) / step))
                .sum();
        double cosines = Arrays.stream(times)
                .map(time -> Math.cos(2 * Math.PI * (time % step) / step))
                .sum();
        double phase = step * Math.rint(PHASES * Math.atan2(sines, cosines) / (2 * Math.PI)) / PHASES;
        // It is no finer than the times themselves, so that dates without an hour stay so.
        int unit = IntStream.of(DAY, MINUTE)
                .filter(whole -> Arrays.stream(times).allMatch(time -> time % whole == 0))
                .findFirst()
                .orElse(1);
        return Optional.of(new Grid(step, unit * Math.rint(phase / unit)));
    }

    double nearest(double time) {
        return phase + step * Math.floor((time - phase) / step + 0.5);
    }

    private static boolean isRound(int seconds) {
        return MINUTE % seconds == 0
                || (seconds % MINUTE == 0 && HOUR % seconds == 0)
                || (seconds % HOUR == 0 && DAY % seconds == 0);
    }
}
