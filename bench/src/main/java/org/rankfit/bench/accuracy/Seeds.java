package org.rankfit.bench.accuracy;

import java.util.List;
import java.util.stream.LongStream;
import picocli.CommandLine.Option;

/** The options that say which problems are drawn for each cell of a table. */
final class Seeds {

    @Option(
            names = "--seeds",
            description = "Problems drawn for each cell, whose median counts (default: ${DEFAULT-VALUE}).")
    private int count = 5;

    @Option(names = "--first-seed", description = "The seed of the first (default: ${DEFAULT-VALUE}).")
    private long first = 1;

    List<Long> all() {
        return LongStream.range(first, first + count).boxed().toList();
    }

    LongStream inParallel() {
        return LongStream.range(first, first + count).parallel();
    }
}
