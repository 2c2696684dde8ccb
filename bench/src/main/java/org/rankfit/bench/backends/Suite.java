package org.rankfit.bench.backends;

import static org.rankfit.bench.jmh.Work.ADJOINT;
import static org.rankfit.bench.jmh.Work.COMPLETION_FIT;
import static org.rankfit.bench.jmh.Work.COMPLETION_GRADIENT;
import static org.rankfit.bench.jmh.Work.DGEMV;
import static org.rankfit.bench.jmh.Work.DGEMV_TRANSPOSED;
import static org.rankfit.bench.jmh.Work.DOUBLE_LOOP;
import static org.rankfit.bench.jmh.Work.EXACT;
import static org.rankfit.bench.jmh.Work.FMA_LIMIT;
import static org.rankfit.bench.jmh.Work.FORWARD;
import static org.rankfit.bench.jmh.Work.LINEAR;
import static org.rankfit.bench.jmh.Work.LINEAR_CAUCHY;
import static org.rankfit.bench.jmh.Work.MATH_EXP;
import static org.rankfit.bench.jmh.Work.MEMORY_LIMIT;
import static org.rankfit.bench.jmh.Work.SENSING_FIT;
import static org.rankfit.bench.jmh.Work.SENSING_GRADIENT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Work;

/**
 * Which cases a run times, in batches of one kind of work on one backend. Times that form a ratio lie close together.
 */
final class Suite {

    static final int PAIRWISE = 4096;
    static final int MILLION = 1_000_000;
    static final int TEN_MILLION = 10_000_000;
    /** So many sensing matrices take 160 MB. */
    static final int SENSING_MATRICES = 8000;

    private static final int MULTIPLY_ADDS = 8 * MILLION;
    private static final int IN_CACHE = 2048;
    /** So many doubles take 320 MB, far more than a core's cache. */
    private static final int BEYOND_CACHE = 40_000_000;

    private final boolean quick;
    private final Environment machine;
    private final List<String> backends;

    Suite(boolean quick, Environment machine, List<String> backends) {
        this.quick = quick;
        this.machine = machine;
        this.backends = backends;
    }

    /** The batches, cut to the cases wanted. */
    List<List<Case>> batches(Predicate<Case> wanted) {
        List<Stream<Case>> batches = new ArrayList<>();
        batches.add(Stream.of(DOUBLE_LOOP.at(PAIRWISE), MATH_EXP.at(MILLION)));
        backends.forEach(backend -> batches.add(loss(backend)));
        backends.forEach(backend -> batches.add(kernels(backend)));
        batches.add(Stream.of(FMA_LIMIT.at(MULTIPLY_ADDS), MEMORY_LIMIT.at(BEYOND_CACHE)));
        if (machine.javaIsNarrower()) {
            batches.add(Stream.of(Work.WIDE_FMA_LIMIT.at(MULTIPLY_ADDS)));
        }
        if (backends.contains("native")) {
            batches.add(Stream.of(DGEMV.at(SENSING_MATRICES), DGEMV_TRANSPOSED.at(SENSING_MATRICES)));
        }
        backends.forEach(backend -> batches.add(operators(backend)));
        backends.forEach(backend -> batches.add(fits(backend)));
        return batches.stream()
                .map(batch -> batch.filter(wanted).distinct().toList())
                .filter(batch -> !batch.isEmpty())
                .toList();
    }

    /** Large sizes come first, so that the compiler shapes the loops for them, as it does in a large fit. */
    private Stream<Case> loss(String backend) {
        return join(
                threaded(EXACT.at(PAIRWISE, backend)),
                threaded(LINEAR.at(MILLION, backend)),
                sizes(LINEAR_CAUCHY, backend, List.of(MILLION), List.of(TEN_MILLION, 100_000, 10_000, 1000, 100)),
                sizes(
                        LINEAR,
                        backend,
                        List.of(TEN_MILLION, 100_000, 10_000, 1000, 300, 100, 30),
                        List.of(2000, 500, 200)),
                sizes(EXACT, backend, List.of(1000, 300, 100, 30), List.of(30_000, 10_000, 2000, 500, 200)));
    }

    private Stream<Case> kernels(String backend) {
        return Work.KERNELS.stream().flatMap(work -> switch (work.name()) {
            case "dot", "axpy" -> sizes(work, backend, List.of(IN_CACHE, TEN_MILLION), List.of(64, 100_000));
            case "gemm" -> sizes(work, backend, List.of(256), List.of(16, 64, 1024));
            case "gemmThin", "gaussPairs", "gaussSums" -> sizes(work, backend, List.of(512), List.of(64, 2048));
            case "addRowTimesMatrix" -> sizes(work, backend, List.of(32), List.of(8, 128));
            case "exp", "log" -> sizes(work, backend, List.of(IN_CACHE), List.of(64, MILLION));
            default -> sizes(work, backend, List.of(50_000), List.of(5000, MILLION));
        });
    }

    private Stream<Case> operators(String backend) {
        return join(
                sizes(FORWARD, backend, List.of(SENSING_MATRICES), List.of(100, 1000)),
                sizes(ADJOINT, backend, List.of(SENSING_MATRICES), List.of(100, 1000)),
                sizes(SENSING_GRADIENT, backend, List.of(2000), List.of(200, SENSING_MATRICES))
                        .flatMap(this::threaded),
                sizes(COMPLETION_GRADIENT, backend, List.of(MILLION), List.of(100_000, 4 * MILLION))
                        .flatMap(this::threaded));
    }

    private Stream<Case> fits(String backend) {
        return join(
                sizes(COMPLETION_FIT, backend, List.of(300), List.of(3000)).flatMap(this::threaded),
                sizes(SENSING_FIT, backend, List.of(25), List.of()),
                sizes(SENSING_FIT, backend, List.of(), List.of(60)).flatMap(this::threaded));
    }

    private Stream<Case> sizes(Work work, String backend, List<Integer> always, List<Integer> inFullRuns) {
        return Stream.concat(always.stream(), quick ? Stream.empty() : inFullRuns.stream())
                .map(size -> work.at(size, backend));
    }

    private Stream<Case> threaded(Case serial) {
        return IntStream.of(1, Math.min(2, machine.cores()), quick ? 1 : machine.cores())
                .mapToObj(serial::onThreads);
    }

    @SafeVarargs
    private static Stream<Case> join(Stream<Case>... parts) {
        Stream<Case> all = Stream.empty();
        for (Stream<Case> part : parts) {
            all = Stream.concat(all, part);
        }
        return all;
    }
}
