package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankfit.Backend;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;

/**
 * Where the compiler gives up on a kernel, its vectors become objects, and it runs many times slower with the same
 * results. That depends on the vector size, on the callers that it is compiled into, and on the widths that it has met.
 * So one JVM makes whole fits of several widths, and then counts what a sweep and each kernel allocate.
 */
@Tag("allocation")
class SweepAllocationTest {

    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    /** A sweep allocates for its lines and its sample, but less for each cell than the smallest boxed vector takes. */
    private static final int BOXED_VECTOR_BYTES = 48;

    private static final int CELLS = 200;
    private static final int ENTRIES = 30;

    /** A length that no fit had may take a new branch, and the kernel is then compiled again within so many calls. */
    private static final int MOST_CALLS = 30_000;

    /** Each vector size up to the machine's, and AVX2's instructions where the machine has AVX-512's. */
    static Stream<String> vectorFlags() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        int widest = Integer.parseInt(vm.getVMOption("MaxVectorSize").getValue());
        return Stream.concat(
                IntStream.of(16, 32, 64)
                        .filter(bytes -> bytes <= widest)
                        .mapToObj(bytes -> "-XX:MaxVectorSize=" + bytes),
                widest > 32 ? Stream.of("-XX:UseAVX=2") : Stream.empty());
    }

    @ParameterizedTest
    @MethodSource("vectorFlags")
    void afterWholeFitsTheKernelsAllocateNothing(String flag) throws Exception {
        assumeTrue(Backend.vector().isUsable(), "run without the Vector API");
        // With -Xbatch a call waits for the compiler, so the outcome does not depend on the machine's load.
        String output = ChildJvm.run(
                SweepAllocationTest.class, ChildJvm.ADD_VECTORS, "-Xbatch", "-XX:+IgnoreUnrecognizedVMOptions", flag);
        System.out.println(flag + "\n" + output);
        assertThat(output).contains("no vector is boxed");
    }

    public static void main(String[] args) {
        // Fewer cells would give the first table whole covariances, which here only the narrow one is to have.
        List<Table> tables = List.of(
                new Table(1000, 1000, 3, 450_000),
                new Table(700, 700, 14, 150_000),
                new Table(700, 700, 30, 150_000),
                new Table(4000, 40, 3, 100_000));
        tables.forEach(Table::bytesForEachCellOfASweep);
        for (Table table : tables) {
            double bytes = table.bytesForEachCellOfASweep();
            System.out.printf(Locale.ROOT, "%s: a sweep allocates %.1f bytes a cell%n", table, bytes);
            assertThat(bytes).as("%s", table).isLessThan(BOXED_VECTOR_BYTES);
        }
        IntStream.of(8, 16, 24, 32).forEach(SweepAllocationTest::kernelsAllocateNothing);
        System.out.println("no vector is boxed");
    }

    private record Table(int rows, int cols, int rank, int cells) {

        /** Fits the table, and returns the median over its sweeps. */
        double bytesForEachCellOfASweep() {
            double oversampling = cells / (rank * ((double) rows + cols - rank));
            Problem problem = Simulation.completion(rows, cols, rank, oversampling, Noise.STUDENT, 0.1, 1)
                    .problem();
            List<Long> totals = new ArrayList<>();
            Recovery.builder()
                    .rank(rank)
                    .backend(Backend.vector())
                    .threads(1)
                    .progress((stage, step, objective) -> totals.add(THREADS.getCurrentThreadAllocatedBytes()))
                    .build()
                    .fit(problem);
            long[] sweeps = IntStream.range(1, totals.size())
                    .mapToLong(step -> totals.get(step) - totals.get(step - 1))
                    .sorted()
                    .toArray();
            return sweeps[sweeps.length / 2] / (double) cells;
        }
    }

    private static void kernelsAllocateNothing(int width) {
        Kernels kernels = Backend.vector().kernels();
        CellKernels cells = kernels.cells();
        int[] index = new AlgebraInputs(1).indices(CELLS, ENTRIES, 1);
        float[] in = new float[ENTRIES * 2 * width + CELLS];
        float[] out = new float[CELLS];
        CellKernels.Table table = new CellKernels.Table(in, 0, width);
        int[] start = {0, CELLS};
        allocatesNothing("dots " + width, () -> cells.dots(table, 1, start, index, in, out));
        allocatesNothing("combine " + width, () -> cells.combine(table, 1, start, index, in, out));
        allocatesNothing("moments " + width, () -> cells.moments(table, 1, start, index, in, in, out));

        // A narrow table's whole covariances go through these.
        int triangle = width * (width + 1) / 2;
        double[] x = new double[triangle];
        double[] y = new double[triangle];
        allocatesNothing("dot " + triangle, () -> y[0] = kernels.dot(x, 0, y, 0, triangle));
        allocatesNothing("axpy " + triangle, () -> kernels.axpy(0.3, x, 0, y, 0, triangle));
    }

    private static void allocatesNothing(String name, Runnable kernel) {
        long allocated = Long.MAX_VALUE;
        for (int call = 0; call < MOST_CALLS && allocated > 0; call++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            kernel.run();
            allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).as("the bytes that %s allocates", name).isZero();
    }
}
