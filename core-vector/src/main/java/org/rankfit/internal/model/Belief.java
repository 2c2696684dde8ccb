package org.rankfit.internal.model;

import java.util.List;
import org.rankfit.internal.time.Smoothed;

/**
 * What the other cells say of a row or column at one step.
 *
 * @param series its only one, or a category's first
 * @param value the estimate, in the data's own units
 * @param mean that of the series' process, and likewise the variance
 * @param path the process's likeliest value, given the step's own measurement too
 */
public record Belief(Series series, double value, double mean, double variance, double path) {
    /** A measurement was let go if it is so many standard deviations out, and the path stops short by this share of that. */
    private static final double FAR = 3;

    private static final double SHORT = 1 / 3.0;

    /** Takes the place among all the series of the row's or column's first. */
    public static Belief of(List<Series> all, Smoothed steps, int place, int step) {
        return new Belief(
                all.get(place),
                value(all, steps, place, step),
                steps.estimates()[place][step],
                steps.variances()[place][step],
                steps.path()[place][step]);
    }

    /** Returns the estimate alone, and allocates nothing. A category's is its likeliest level. */
    static double value(List<Series> all, Smoothed steps, int place, int step) {
        Column column = all.get(place).column();
        if (column.kind() != Kind.CATEGORY) {
            return all.get(place).value(steps.estimates()[place][step], steps.variances()[place][step]);
        }
        int likeliest = 0;
        double best = 0;
        double rest = 1;
        for (int level = 1, own = place; level < column.entries(); level++, own++) {
            double chance = all.get(own).chance(steps.estimates()[own][step]);
            likeliest = chance > best ? level : likeliest;
            best = Math.max(chance, best);
            rest -= chance;
        }
        return rest >= best ? 0 : likeliest;
    }

    /** Returns a measurement's error over its usual size. */
    public double surprise(double measured) {
        return (series.scaled(measured) - mean) / Math.sqrt(variance);
    }

    /** The inverse of {@link #surprise}. */
    public double at(double surprise) {
        return series.value(mean + surprise * Math.sqrt(variance), 0);
    }

    /** As {@link #surprise}, but the usual size is at least the series' grain. */
    public double rarity(double measured) {
        return (series.scaled(measured) - mean) / Math.max(Math.sqrt(variance), series.grain());
    }

    /** Returns whether the likelihood took the step's measurement for a spike. Its error is multiplied by a sharpness. */
    public boolean rejects(double measured, double sharpness) {
        double scaled = series.scaled(measured);
        return Math.abs(rarity(measured)) * sharpness > FAR
                && Math.abs(scaled - path) > SHORT * Math.abs(scaled - mean);
    }

    /** Returns whether an outcome or a level is the likeliest. */
    public boolean expects(double outcome) {
        return series.column().kind() == Kind.CATEGORY
                ? outcome == value
                : (outcome > 0) == (series.chance(mean) > 0.5);
    }
}
