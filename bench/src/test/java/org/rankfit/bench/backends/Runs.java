package org.rankfit.bench.backends;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.rankfit.bench.jmh.Case;

/** Made-up runs for the report's tests. */
final class Runs {

    private Runs() {}

    /** Its caches are probed with 16 KiB, 128 KiB and 4 MiB. */
    private static final Environment MACHINE = new Environment(
            "2000-01-01",
            "<chip>",
            2,
            512,
            Cache.of(List.of(32L << 10, 1L << 20, 32L << 20)),
            1 << 30,
            "OS",
            "JVM",
            List.of(),
            0);

    /** A run of cases that are each written as "id seconds". */
    static Run of(String... timed) {
        return of(Stream.of(timed)
                .map(line -> line.split(" ", 2))
                .map(parts -> steady(Case.parse(parts[0]), Double.parseDouble(parts[1])))
                .toList());
    }

    static Run of(List<Measurement> measurements) {
        return new Run("bench/run backends", 1, MACHINE, Map.of("scalar", "plain Java"), measurements);
    }

    /** Every case of a run with peers, at a millisecond each. */
    static Run whole(boolean quick) {
        Stream<Case> ours = new Suite(quick, MACHINE, List.of("auto", "scalar", "vector", "native"))
                .batches(each -> true).stream().flatMap(List::stream);
        return of(Stream.concat(Peers.CASES.stream(), ours)
                .map(each -> steady(each, 1e-3))
                .toList());
    }

    static Measurement steady(Case timed, double seconds) {
        return new Measurement(timed, List.of(seconds, seconds, seconds), 0, 1e-16, 7);
    }
}
