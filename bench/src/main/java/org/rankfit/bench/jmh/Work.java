package org.rankfit.bench.jmh;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * Something that the suite can time, at a size n.
 *
 * @param flops the floating-point operations of one call, or 0 where they have no simple count
 * @param bytes the least that one call reads and writes, or 0 where the memory is not what limits it
 */
public record Work(
        String name,
        String description,
        Function<Case, Workload> workload,
        IntToDoubleFunction flops,
        IntToDoubleFunction bytes) {

    /** A vector exp or log is about 15 fused multiply-adds, whatever a backend in fact spends on it. */
    public static final double EXP_FLOPS = 30;

    private static final double PAIR_SUM_FLOPS = 10;

    public static final Work FMA_LIMIT =
            of("fmaLimit", "n fused multiply-adds in registers", Limits::fma).flops(n -> 2.0 * n);
    public static final Work WIDE_FMA_LIMIT = of("wideFmaLimit", "the same, in a JVM told to use AVX-512", Limits::fma)
            .flops(n -> 2.0 * n);
    public static final Work MEMORY_LIMIT =
            of("memoryLimit", "n doubles read from memory", Limits::memory).bytes(n -> 8.0 * n);

    public static final List<Work> KERNELS = List.of(
            of("dot", "n terms", ArrayWork::dot).flops(n -> 2.0 * n).bytes(n -> 16.0 * n),
            of("axpy", "n entries", ArrayWork::axpy).flops(n -> 2.0 * n).bytes(n -> 16.0 * n),
            of("gemm", "two n × n matrices", ArrayWork::gemm).flops(n -> 2.0 * n * n * n),
            of("gemmThin", "U Vᵀ, n × n of rank 8", ArrayWork::gemmThin).flops(n -> 2.0 * n * n * ArrayWork.THIN),
            of("addRowTimesMatrix", "n × n", ArrayWork::rowTimesMatrix).flops(n -> 2.0 * n * n),
            of("exp", "n entries", ArrayWork::exp).flops(n -> EXP_FLOPS * n),
            of("log", "n entries", ArrayWork::log).flops(n -> EXP_FLOPS * n),
            of("gaussPairs", "all pairs of n points", GaussWork::pairs).flops(n -> EXP_FLOPS * pairs(n)),
            of("gaussSums", "all pairs of n points", GaussWork::sums).flops(n -> PAIR_SUM_FLOPS * pairs(n)),
            of("boxMoments", "n points, 8 terms", GaussWork::moments).flops(n -> 2.0 * n * GaussWork.TERMS),
            of("boxPolynomials", "n points, 8 terms", GaussWork::polynomials).flops(n -> 2.0 * n * GaussWork.TERMS),
            of("sampledDots", "n cells, rank 12", CellWork::dots).flops(n -> 2.0 * n * CellWork.WIDTH),
            of("sparseTimesDense", "n cells, rank 12", CellWork::product).flops(n -> 2.0 * n * CellWork.WIDTH),
            of("sampledGradient", "n cells, rank 12", CellWork::fused).flops(n -> 6.0 * n * CellWork.WIDTH),
            of("rowBlocks", "n cells, rank 12", CellWork::blocks)
                    .flops(n -> (double) n * CellWork.WIDTH * (CellWork.WIDTH + 1)),
            // These work in single precision, so the machine's limit in doubles is no yardstick for their flops.
            of("cells.dots", "n cells, width 16, floats", SweepWork::dots),
            of("cells.combine", "n cells, width 16, floats", SweepWork::combine),
            of("cells.moments", "n cells, width 16, floats", SweepWork::moments));

    public static final Work EXACT = of("exact", "kernel loss and gradient, all pairs", LossWork::exact)
            .flops(n -> (EXP_FLOPS + 2 * PAIR_SUM_FLOPS) * pairs(n));
    public static final Work LINEAR =
            of("linear", "the same in linear time, to 1e-10", LossWork::linear).bytes(n -> 16.0 * n);
    public static final Work LINEAR_CAUCHY =
            of("linearCauchy", "linear time, Cauchy residuals", LossWork::linearCauchy);
    public static final List<Work> LOSSES = List.of(EXACT, LINEAR, LINEAR_CAUCHY);
    public static final Work DOUBLE_LOOP = of("doubleLoop", "the formulas as a scalar double loop", LossWork::loops);
    public static final Work MATH_EXP = of("mathExp", "n calls of Math.exp", LossWork::mathExp);

    public static final Work FORWARD = dense("forward", "n sensing matrices of 50 × 50", DenseWork::forward);
    public static final Work ADJOINT = dense("adjoint", "its adjoint", DenseWork::adjoint);
    public static final Work DGEMV = dense("dgemv", "bare cblas_dgemv, n × 2,500", BareBlas::forward);
    public static final Work DGEMV_TRANSPOSED = dense("dgemvTransposed", "the same, transposed", BareBlas::adjoint);

    public static final Work SENSING_GRADIENT =
            of("sensingGradient", "n sensing matrices of 50 × 50, rank 5", DenseWork::gradient);
    public static final Work COMPLETION_GRADIENT =
            of("completionGradient", "n cells, 200 a row, rank 10", CellWork::gradient);
    public static final Work SENSING_FIT = of("sensingFit", "n × n, rank 3, adaptive loss", FitWork::sensing);
    public static final Work COMPLETION_FIT = of("completionFit", "n × n, rank 5, adaptive loss", FitWork::completion);

    public static final List<Work> ALL = Stream.of(
                    List.of(FMA_LIMIT, WIDE_FMA_LIMIT, MEMORY_LIMIT),
                    KERNELS,
                    LOSSES,
                    List.of(DOUBLE_LOOP, MATH_EXP),
                    List.of(FORWARD, ADJOINT, DGEMV, DGEMV_TRANSPOSED),
                    List.of(SENSING_GRADIENT, COMPLETION_GRADIENT, SENSING_FIT, COMPLETION_FIT))
            .flatMap(List::stream)
            .toList();

    public static Work named(String name) {
        return ALL.stream()
                .filter(work -> work.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no work named '" + name + "'"));
    }

    /** This work on one thread. */
    public Case at(int size, String backend) {
        return new Case(name, size, backend, 1);
    }

    /** This work on one thread and no backend. */
    public Case at(int size) {
        return at(size, Case.NO_BACKEND);
    }

    private static Work of(String name, String description, Function<Case, Workload> workload) {
        return new Work(name, description, workload, n -> 0, n -> 0);
    }

    private static Work dense(String name, String description, Function<Case, Workload> workload) {
        return new Work(name, description, workload, n -> 2.0 * n * DenseWork.CELLS, n -> 8.0 * n * DenseWork.CELLS);
    }

    private Work flops(IntToDoubleFunction ofSize) {
        return new Work(name, description, workload, ofSize, bytes);
    }

    private Work bytes(IntToDoubleFunction ofSize) {
        return new Work(name, description, workload, flops, ofSize);
    }

    private static double pairs(int points) {
        return points * (points - 1.0) / 2;
    }
}
