package org.rankfit.internal.recommend;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;

/** Chooses a model of clicks by held-out nDCG. It moves one setting at a time, for as long as that clearly gains. */
final class ClickSearch {
    /** The search starts from the settings that suit most published data sets, at a cheap rank. */
    private static final ClickSpec FIRST = new ClickSpec(32, 4, 0.7, false);

    private static final int HIGHEST_RANK = 256;
    private static final double WEIGHT_STEP = 2;
    private static final double RIDGE_STEP = 1.4;

    /** No setting takes more steps than this in one walk. */
    private static final int LONGEST_WALK = 6;

    /** A smaller share of gain is chance. */
    private static final double CLEAR_GAIN = 0.002;

    /** With too few clicks to hold any out, the ridge must leave something of them. */
    private static final double UNJUDGED_FIRMNESS = 0.2;

    private final ToDoubleFunction<ClickSpec> judge;
    private final Map<Place, Double> scores = new HashMap<>();
    private final int highestRank;
    private final OptionalInt givenRank;
    private Place best = new Place(0, 0, 0, false);

    /** Steps from the first settings. */
    private record Place(int rank, int weight, int ridge, boolean features) {
        Place moved(Place step, int sign) {
            return new Place(rank + sign * step.rank, weight + sign * step.weight, ridge + sign * step.ridge, features);
        }
    }

    ClickSearch(ToDoubleFunction<ClickSpec> judge, OptionalInt givenRank, long lines) {
        this.judge = judge;
        this.givenRank = givenRank;
        highestRank = (int) Math.min(lines, HIGHEST_RANK);
    }

    ClickSpec unjudged() {
        return spec(best).withFirmness(UNJUDGED_FIRMNESS);
    }

    ClickSpec choose(boolean hasFeatures) {
        Place ridge = new Place(0, 0, 1, false);
        Place weight = new Place(0, 1, 0, false);
        walk(ridge);
        if (walk(weight)) {
            walk(ridge);
        }
        if (walk(new Place(1, 0, 0, false)) && walk(ridge)) {
            walk(weight);
        }
        if (hasFeatures) {
            tryOut(new Place(best.rank, best.weight, best.ridge, true));
        }
        return spec(best);
    }

    /** Returns whether it moved. */
    private boolean walk(Place step) {
        Place start = best;
        for (int sign = 1; sign >= -1 && best.equals(start); sign -= 2) {
            int steps = 0;
            while (steps < LONGEST_WALK && tryOut(best.moved(step, sign))) {
                steps++;
            }
        }
        return !best.equals(start);
    }

    private boolean tryOut(Place next) {
        boolean gains = !spec(next).equals(spec(best)) && (1 + CLEAR_GAIN) * score(best) < score(next);
        best = gains ? next : best;
        return gains;
    }

    private double score(Place place) {
        return scores.computeIfAbsent(place, each -> judge.applyAsDouble(spec(each)));
    }

    private ClickSpec spec(Place place) {
        int rank = (int) Math.scalb((double) Math.min(FIRST.rank(), highestRank), place.rank);
        return new ClickSpec(
                givenRank.orElse(Math.max(Math.min(rank, highestRank), 1)),
                FIRST.weight() * StrictMath.pow(WEIGHT_STEP, place.weight),
                FIRST.firmness() * StrictMath.pow(RIDGE_STEP, place.ridge),
                place.features);
    }
}
