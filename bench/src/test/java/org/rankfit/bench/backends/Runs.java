package org.rankfit.bench.backends;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.rankfit.bench.jmh.Case;

/** Made-up runs for the report's tests. */
final class Runs {

    private Runs() {}

    /** A run of cases that are each written as "id seconds". */
    static Run of(int vectorBits, String... timed) {
        return of(
                vectorBits,
                Stream.of(timed)
                        .map(line -> line.split(" ", 2))
                        .map(parts -> steady(Case.parse(parts[0]), Double.parseDouble(parts[1])))
                        .toList());
    }

    static Run of(int vectorBits, List<Measurement> measurements) {
        return new Run("bench/run backends", 1, machine(vectorBits), Map.of("scalar", "plain Java"), measurements);
    }

    /** Every case of a quick run with peers, at a millisecond each. */
    static Run quick() {
        Stream<Case> ours = new Suite(true, machine(256), List.of("scalar", "vector", "native"))
                .batches(each -> true).stream().flatMap(List::stream);
        return of(
                512,
                Stream.concat(Peers.CASES.stream(), ours)
                        .map(each -> steady(each, 1e-3))
                        .toList());
    }

    private static Environment machine(int vectorBits) {
        return new Environment("2000-01-01", "<chip>", 2, vectorBits, 512, 1 << 30, "OS", "JVM", List.of(), 0);
    }

    static Measurement steady(Case timed, double seconds) {
        return new Measurement(timed, List.of(seconds, seconds, seconds), 0, 1e-16, 7);
    }
}
