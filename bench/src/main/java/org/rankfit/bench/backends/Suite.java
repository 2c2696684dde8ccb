package org.rankfit.bench.backends;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Work;

/** Which cases a run times, in batches of one kind of work on one backend. Rivals' batches follow each other. */
final class Suite {

    static final int PAIRWISE = 4096;
    static final int MULTIPLY_ADDS = 8_000_000;

    private static final int MILLION = 1_000_000;

    /** The backends that the command has, and so can run cold. */
    private static final List<String> BUILT_IN = List.of(Run.AUTO, "scalar", "vector", "native");

    /** Tables that lie in the second cache, in the third, and in memory. The second is that of 20,000 columns. */
    private static final List<Integer> ENTRIES = List.of(2000, 20_000, MILLION);

    /** The cells of a descent's tile, which uses each of its columns 32 times. */
    private static final int TILE = 16_384;

    private static final List<Work> THREADED =
            Work.join(Work.LOSSES, Work.GRADIENTS, Work.SWEEPS, Work.FITS, List.of(Work.TOP_LISTS));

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
        // Each kernel of the default backend is also the native or the vector one's, and is timed under only one name.
        batches.add(limits());
        batches.addAll(onEach(allBut("native"), Work.join(Work.SWEEP_KERNELS, Work.DESCENT_KERNELS)));
        batches.addAll(onEach(allBut(Run.AUTO), Work.join(Work.KERNELS, Work.OPERATORS)));
        // Again, since a limit that was measured in a slow moment would flatter every kernel.
        batches.add(limits());
        batches.addAll(onEach(backends, Work.join(Work.LOSSES, List.of(Work.TOP_LISTS), Work.GRADIENTS)));
        batches.addAll(onEach(backends, Work.join(List.of(Work.WARM_FIT), Work.SWEEPS, List.of(Work.SENSING_FIT))));
        batches.add(Stream.concat(cases(Work.PREDICT, Case.NO_BACKEND), cases(Work.DOUBLE_LOOP, Case.NO_BACKEND)));
        batches.add(backends.stream().filter(BUILT_IN::contains).flatMap(backend -> cases(Work.COLD_FIT, backend)));
        return batches.stream()
                .map(batch -> batch.filter(wanted).distinct().toList())
                .filter(batch -> !batch.isEmpty())
                .toList();
    }

    private Stream<Case> limits() {
        return Stream.concat(
                Stream.of(Work.DOUBLE_LIMIT.at(MULTIPLY_ADDS), Work.SINGLE_LIMIT.at(MULTIPLY_ADDS)),
                machine.caches().stream().map(cache -> Work.READ_LIMIT.at(cache.probe())));
    }

    private List<String> allBut(String backend) {
        return backends.stream().filter(name -> !name.equals(backend)).toList();
    }

    private List<Stream<Case>> onEach(List<String> names, List<Work> works) {
        return names.stream()
                .map(backend -> works.stream().flatMap(work -> cases(work, backend)))
                .toList();
    }

    /** A full run also gives the first size of a work that has threads all the cores. */
    private Stream<Case> cases(Work work, String backend) {
        List<Case> serial = sizes(work).map(size -> work.at(size, backend)).toList();
        boolean threaded = !quick && THREADED.contains(work);
        return Stream.concat(
                serial.stream(), serial.stream().limit(threaded ? 1 : 0).map(each -> each.onThreads(machine.cores())));
    }

    /** A loss's large sizes come first, so that the compiler shapes the loops for them, as it does in a large fit. */
    private Stream<Integer> sizes(Work work) {
        return switch (work.name()) {
            case "moments:16", "moments:32" -> ENTRIES.stream();
            case "dots:16", "dots:32", "combine:32" -> sizes(List.of(20_000), ENTRIES);
            case "combine:16" -> sizes(List.of(), ENTRIES);
            case "gather" -> sizes(List.of(MILLION), List.of(40_000, 10 * MILLION));
            case "sampledDots:12", "sparseTimesDense:12", "sampledGradient:12", "rowBlocks:12" -> Stream.of(TILE);
            case "dot", "axpy" -> sizes(List.of(2048), List.of(64, 100_000, 10 * MILLION));
            case "gemm" -> sizes(List.of(256), List.of(16, 64, 1024));
            case "gemmThin", "gaussPairs", "gaussSums" -> sizes(List.of(512), List.of(64, 2048));
            case "addRowTimesMatrix" -> sizes(List.of(32), List.of(8, 128));
            case "exp", "log" -> sizes(List.of(2048), List.of(64, MILLION));
            case "boxMoments", "boxPolynomials" -> sizes(List.of(50_000), List.of(5000, MILLION));
            case "forward", "adjoint" -> sizes(List.of(1000), List.of(100, 8000));
            case "exact" -> sizes(List.of(PAIRWISE), List.of(10_000, 1000, 300, 100, 30));
            case "linear" -> sizes(List.of(MILLION), List.of(10 * MILLION, 10_000, 1000, 300, 100, 30));
            case "linearCauchy", "completionGradient", "sweep:16" -> sizes(List.of(), List.of(MILLION));
            case "sensingGradient" -> sizes(List.of(), List.of(2000));
            case "sweep:32", "predict" -> Stream.of(MILLION);
            case "doubleLoop" -> sizes(List.of(), List.of(PAIRWISE));
            case "topLists" -> Stream.of(2048);
            case "warmFit", "coldFit" -> sizes(List.of(250_000), List.of(MILLION));
            case "sensingFit" -> sizes(List.of(25), List.of(50));
            // The descent's kernels at other widths.
            default -> sizes(List.of(), List.of(TILE));
        };
    }

    private Stream<Integer> sizes(List<Integer> always, List<Integer> inFullRuns) {
        return Stream.concat(always.stream(), quick ? Stream.empty() : inFullRuns.stream());
    }
}
