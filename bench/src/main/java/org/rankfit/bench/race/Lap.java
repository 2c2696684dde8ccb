package org.rankfit.bench.race;

import org.jspecify.annotations.Nullable;

/**
 * One timed fit.
 *
 * @param rmse its error on the test cells
 * @param passes its epochs or iterations
 * @param process the process that it ran in, if it had one of its own
 */
record Lap(
        double seconds,
        double rmse,
        int rank,
        int passes,
        @Nullable Child process) {}
