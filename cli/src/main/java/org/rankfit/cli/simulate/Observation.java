package org.rankfit.cli.simulate;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What is seen of an entry x of the true matrix: itself, or a random draw whose mean follows it. */
public enum Observation {
    /** x itself. */
    VALUES,
    /** 1 with probability 1/(1 + exp(−x)), and otherwise 0. */
    BITS,
    /** A Poisson count with mean exp(x/√rank), where the root keeps the counts moderate at any rank. */
    COUNTS;

    /** Beyond this mean a count is drawn as a rounded Gaussian, as counting its arrivals would be slow. */
    private static final double LARGEST_COUNTED = 1e4;

    /** Returns the kind with a name such as {@code bits}. */
    public static Observation named(String name) {
        List<Observation> all = List.of(values());
        return all.stream()
                .filter(kind -> kind.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + name + "' is not one of " + all));
    }

    /** Returns the expected observation of each entry. */
    public double[] means(double[] entries, int rank) {
        return Arrays.stream(entries)
                .map(entry -> switch (this) {
                    case VALUES -> entry;
                    case BITS -> 1 / (1 + StrictMath.exp(-entry));
                    case COUNTS -> StrictMath.exp(entry / Math.sqrt(rank));
                })
                .toArray();
    }

    /** Returns one observation of each entry. */
    public double[] draw(double[] entries, int rank, long seed) {
        Draws draws = new Draws(seed);
        // The first stream that a seed splits off drew the truth.
        draws.split();
        return Arrays.stream(means(entries, rank))
                .map(mean -> switch (this) {
                    case VALUES -> mean;
                    case BITS -> draws.uniform() < mean ? 1 : 0;
                    case COUNTS -> count(mean, draws);
                })
                .toArray();
    }

    private static double count(double mean, Draws draws) {
        if (mean > LARGEST_COUNTED) {
            return Math.rint(mean + Math.sqrt(mean) * draws.gaussian());
        }
        int arrivals = 0;
        for (double time = draws.exponential(); time < mean; time += draws.exponential()) {
            arrivals++;
        }
        return arrivals;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
