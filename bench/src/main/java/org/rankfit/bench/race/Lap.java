package org.rankfit.bench.race;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One timed fit.
 *
 * @param passes its epochs or iterations
 * @param process the process that it ran in, if it had one of its own
 */
record Lap(
        double seconds, double error, int passes, @Nullable Child process) {

    static Lap median(List<Lap> laps) {
        return laps.stream()
                .sorted(Comparator.comparingDouble(Lap::seconds))
                .toList()
                .get(laps.size() / 2);
    }
}
