package org.rankfit.bench.backends;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Work;

/**
 * All that one run found. It is what the JSON file holds, and all that a report needs.
 *
 * @param command the command that would measure the same again
 * @param implementations what each backend and peer runs on, or why it could not run
 */
record Run(
        String command,
        double seconds,
        Environment environment,
        Map<String, String> implementations,
        List<Measurement> measurements) {

    static final String AUTO = "auto";

    Optional<Measurement> find(Case wanted) {
        return where(wanted::equals).findFirst();
    }

    Stream<Measurement> where(Predicate<Case> wanted) {
        return measurements.stream().filter(measurement -> wanted.test(measurement.of()));
    }

    /** The measurements of some works, by work, size and threads. */
    List<Measurement> of(List<Work> works) {
        return works.stream()
                .flatMap(work -> where(each -> each.work().equals(work.name()))
                        .sorted(Comparator.comparing(
                                Measurement::of,
                                Comparator.comparingInt(Case::size).thenComparingInt(Case::threads))))
                .toList();
    }

    /** One thread's times for a work on a backend, by size. */
    List<Measurement> bySize(Work work, String backend) {
        return of(List.of(work)).stream()
                .filter(each -> each.of().equals(work.at(each.of().size(), backend)))
                .toList();
    }

    /** The backends that were timed. */
    List<String> backends() {
        return where(each -> !each.backend().equals(Case.NO_BACKEND) && !Peers.includes(each))
                .map(each -> each.of().backend())
                .distinct()
                .toList();
    }

    /** The time of one case over that of another, if both were measured. */
    Optional<Ratio> ratio(Case above, Case below) {
        return find(above).flatMap(first -> find(below).map(first::over));
    }

    boolean hasPeers() {
        return where(Peers::includes).findAny().isPresent();
    }
}
