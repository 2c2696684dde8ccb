package org.rankfit.internal.estimate;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.rankfit.spi.Progress;

/** What the user asked for. Whatever is empty is chosen. */
public record Settings(
        OptionalInt rank,
        OptionalDouble ridge,
        LossSpec loss,
        SolverKind solver,
        Optional<StartSpec> start,
        long seed,
        boolean plain,
        int maxIterations,
        OptionalDouble tolerance,
        Progress progress) {}
