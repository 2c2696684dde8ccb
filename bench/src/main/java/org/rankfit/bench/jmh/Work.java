package org.rankfit.bench.jmh;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Something that the suite can time, at a size n. A number after a colon in its name is the width of a factor's rows. */
public record Work(String name, String description, Function<Case, Workload> workload, IntFunction<Cost> cost) {

    /** A vector exp or log is about 15 fused multiply-adds, whatever a backend in fact spends on it. */
    public static final double EXP_FLOPS = 30;

    private static final double PAIR_SUM_FLOPS = 10;

    /** A point of the linear-time loss has a box and an offset: a double and a half. */
    private static final double POINT_DOUBLES = 1.5;

    public static final Work DOUBLE_LIMIT = fmaLimit("doubleLimit", false);
    public static final Work SINGLE_LIMIT = fmaLimit("singleLimit", true);
    public static final Work READ_LIMIT = new Work("readLimit", "a sum over n bytes", Limits::read, Limits::readCost);

    public static final List<Work> SWEEP_KERNELS = join(
            sweepKernel("moments", SweepWork::moments, 7, 2),
            sweepKernel("dots", SweepWork::dots, 2, 1),
            sweepKernel("combine", SweepWork::combine, 2, 1),
            List.of(new Work("gather", "a cell of n, read by column", SweepWork::gather, SweepWork::gatherCost)));

    public static final List<Work> DESCENT_KERNELS = join(descentKernels(4), descentKernels(12), descentKernels(32));

    public static final List<Work> KERNELS = List.of(
            new Work("dot", "n terms", ArrayWork::dot, n -> Cost.of(2.0 * n, 2.0 * n)),
            new Work("axpy", "n entries", ArrayWork::axpy, n -> Cost.of(2.0 * n, 2.0 * n)),
            new Work("gemm", "two n × n matrices", ArrayWork::gemm, n -> product(n, n)),
            new Work("gemmThin", "U Vᵀ, n × n of rank 8", ArrayWork::gemmThin, n -> product(n, ArrayWork.THIN)),
            new Work("addRowTimesMatrix", "n × n", ArrayWork::rowTimesMatrix, n -> Cost.of(2.0 * n * n, 1.0 * n * n)),
            new Work("exp", "n entries", ArrayWork::exp, n -> Cost.of(EXP_FLOPS * n, n)),
            new Work("log", "n entries", ArrayWork::log, n -> Cost.of(EXP_FLOPS * n, n)),
            new Work("gaussPairs", "all pairs of n points", GaussWork::pairs, n -> pairs(n, EXP_FLOPS)),
            new Work("gaussSums", "all pairs of n points", GaussWork::sums, n -> pairs(n, PAIR_SUM_FLOPS)),
            new Work("boxMoments", "n points, 8 terms", GaussWork::moments, Work::boxes),
            new Work("boxPolynomials", "n points, 8 terms", GaussWork::polynomials, Work::boxes));

    public static final Work EXACT = whole("exact", "kernel loss of n residuals, all pairs", LossWork::exact);
    public static final Work LINEAR = whole("linear", "kernel loss in linear time, to 1e-10", LossWork::linear);
    public static final Work LINEAR_CAUCHY =
            whole("linearCauchy", "the same on Cauchy residuals", LossWork::linearCauchy);
    public static final List<Work> LOSSES = List.of(EXACT, LINEAR, LINEAR_CAUCHY);
    public static final Work DOUBLE_LOOP = whole("doubleLoop", "the formulas as a scalar double loop", LossWork::loops);

    public static final List<Work> OPERATORS = List.of(
            new Work("forward", "n sensing matrices of 50 × 50", DenseWork::forward, Work::dense),
            new Work("adjoint", "its adjoint", DenseWork::adjoint, Work::dense));

    public static final List<Work> GRADIENTS = List.of(
            whole("sensingGradient", "n sensing matrices of 50 × 50, rank 5", DenseWork::gradient),
            new Work("completionGradient", "a cell of n, 200 a row, rank 10", CellWork::gradient, Cost::ofCells));

    public static final List<Work> SWEEPS = Stream.of(16, 32)
            .map(width -> new Work(
                    "sweep:" + width, "a cell of a whole sweep over n", of -> FitWork.sweep(of, width), Cost::ofCells))
            .toList();

    public static final Work TOP_LISTS = new Work(
            "topLists",
            "top 10 of each row, n × n of rank 32",
            ServingWork::topLists,
            n -> product(n, ServingWork.RANK));
    public static final Work PREDICT =
            new Work("predict", "a cell of a batch of n, rank 10", ServingWork::predict, Cost::ofCells);

    public static final Work WARM_FIT = whole("warmFit", "a whole fit of n cells, warm", FitWork::completion);

    /** JMH cannot time this as it is meant, so the report runs the command for it. */
    public static final Work COLD_FIT = whole("coldFit", "the same in a fresh process", FitWork::completion);

    public static final Work SENSING_FIT = whole("sensingFit", "a whole sensing fit, n × n, warm", FitWork::sensing);
    public static final List<Work> FITS = List.of(WARM_FIT, COLD_FIT, SENSING_FIT);

    /** The works that match their reference to rounding, and that need no memory but for products. */
    static final List<Work> LOOPS = join(SWEEP_KERNELS, DESCENT_KERNELS, KERNELS, LOSSES, List.of(PREDICT));

    private static final List<Work> ALL = join(
            LOOPS,
            OPERATORS,
            GRADIENTS,
            SWEEPS,
            FITS,
            List.of(TOP_LISTS, DOUBLE_LOOP, DOUBLE_LIMIT, SINGLE_LIMIT, READ_LIMIT));

    public static Work named(String name) {
        return find(name).orElseThrow(() -> new IllegalArgumentException("there is no work named '" + name + "'"));
    }

    static Optional<Work> find(String name) {
        return ALL.stream().filter(work -> work.name.equals(name)).findFirst();
    }

    /** This work on one thread. */
    public Case at(int size, String backend) {
        return new Case(name, size, backend, 1);
    }

    /** This work on one thread and no backend. */
    public Case at(int size) {
        return at(size, Case.NO_BACKEND);
    }

    private static Work whole(String name, String description, Function<Case, Workload> workload) {
        return new Work(name, description, workload, n -> Cost.UNKNOWN);
    }

    private static Work fmaLimit(String name, boolean isSingle) {
        return new Work(name, "n fused multiply-adds", Limits::fma, n -> new Cost(0, 2.0 * n, isSingle, 0, 0));
    }

    private static List<Work> sweepKernel(String name, Function<SweepWork, Workload> kernel, int flops, int halves) {
        return Stream.of(16, 32)
                .map(width -> new Work(
                        name + ":" + width,
                        "a cell, from a table of n entries",
                        of -> kernel.apply(new SweepWork(of, width)),
                        n -> SweepWork.cost(n, width, flops, halves)))
                .toList();
    }

    private static List<Work> descentKernels(int width) {
        return List.of(
                descentKernel("sampledDots", CellWork::dots, width, 2, 2),
                descentKernel("sparseTimesDense", CellWork::product, width, 2, 2),
                descentKernel("sampledGradient", CellWork::fused, width, 6, 4),
                // A row's block is finished before the next one's is begun, so the blocks need no room in a cache.
                descentKernel("rowBlocks", CellWork::blocks, width, width + 1, 1));
    }

    private static Work descentKernel(
            String name, Function<CellWork, Workload> kernel, int width, int flops, int rowsPerLine) {
        return new Work(
                name + ":" + width,
                "a cell of a tile of n",
                of -> kernel.apply(new CellWork(of, width)),
                n -> CellWork.cost(n, width, flops, rowsPerLine));
    }

    private static Cost product(int side, int depth) {
        return Cost.of(2.0 * side * side * depth, 2.0 * side * depth);
    }

    private static Cost pairs(int points, double flops) {
        return Cost.of(flops * points * (points - 1.0) / 2, points);
    }

    private static Cost boxes(int points) {
        return Cost.of(2.0 * points * GaussWork.TERMS, POINT_DOUBLES * points);
    }

    private static Cost dense(int matrices) {
        return Cost.of(2.0 * matrices * DenseWork.CELLS, 1.0 * matrices * DenseWork.CELLS);
    }

    @SafeVarargs
    public static List<Work> join(List<Work>... groups) {
        Stream.Builder<Work> all = Stream.builder();
        for (List<Work> group : groups) {
            group.forEach(all);
        }
        return all.build().toList();
    }
}
