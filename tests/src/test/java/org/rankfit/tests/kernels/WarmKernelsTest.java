package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Backend;
import org.rankfit.spi.Kernels;
import org.rankfit.spi.Matrix;

/** Follows the vector kernels from a JVM's first call until they are compiled. */
class WarmKernelsTest {

    private static final int CELLS = 2000;
    private static final int ROWS = 30;

    /** Several times what the compiler needs. */
    private static final int MOST_CALLS = 3000;

    /** Room for the product's panels. Boxed vectors come to several times this on every kernel here. */
    private static final int MOST_BYTES = 10_000;

    /** Under the JVM's own settings, and under the launcher's. */
    @ParameterizedTest
    @ValueSource(strings = {"-XX:+TieredCompilation", "@../cli/src/dist/lib/jvm.options"})
    void compiledKernelsGiveTheSameBitsAndBoxNoVectors(String flags) throws Exception {
        assumeTrue(Backend.vector().isUsable(), "run without the Vector API");
        // With -Xbatch a call waits for the compiler, so the outcome does not depend on the machine's load.
        assertThat(ChildJvm.run(WarmKernelsTest.class, ChildJvm.ADD_VECTORS, "-Xbatch", flags))
                .contains("all warm");
    }

    public static void main(String[] args) {
        Kernels kernels = Backend.vector().kernels();
        AlgebraInputs inputs = new AlgebraInputs(1);
        double[] x = inputs.numbers(CELLS);
        double[] y = inputs.numbers(CELLS);
        int[] rows = inputs.indices(CELLS, ROWS, 20);
        int[] cols = inputs.indices(CELLS, ROWS, 1);
        // The compiler's profiles are to have met both vector widths, as in an application.
        for (int call = 0; call < 20; call++) {
            kernels.axpy(0, x, 0, y, 0, CELLS);
            kernels.exp(new double[CELLS], new double[CELLS], 0, CELLS);
            kernels.cells().sparseTimesDense(rows, cols, x, 0, CELLS, y, 8, new double[CELLS]);
        }
        for (int width : new int[] {4, 8, 12, 16, 20, 32, 36}) {
            warm("dots " + width, CELLS, out -> kernels.cells().sampledDots(rows, cols, 0, CELLS, x, y, width, out));
            warm("products " + width, CELLS, out -> {
                kernels.cells().sparseTimesDense(rows, cols, x, 0, CELLS, y, width, out);
                kernels.cells().sparseTimesDense(cols, rows, x, 0, CELLS, y, width, out);
            });
        }
        for (int width : new int[] {4, 8, 12, 16}) {
            warm("blocks " + width, ROWS * width * width, out -> {
                kernels.cells().rowBlocks(rows, cols, x, 0, CELLS, y, width, out);
                kernels.cells().rowBlocks(cols, rows, x, 0, CELLS, y, width, out);
            });
        }
        warm("dot", 10, out -> Arrays.setAll(out, i -> kernels.dot(x, i, y, 0, CELLS - i)));
        warm("axpy", CELLS, out -> kernels.axpy(0.3, x, 0, out, 0, CELLS));
        warm("exp", CELLS, out -> kernels.exp(x, out, 0, CELLS));
        warm("gemm", CELLS, out -> kernels.gemm(false, false, 50, 20, 30, x, 0, y, 0, out, 0));
        try (Matrix matrix = kernels.newMatrix(ROWS, CELLS)) {
            for (int row = 0; row < ROWS; row++) {
                matrix.setRow(row, inputs.numbers(CELLS));
            }
            double[] perRow = inputs.numbers(ROWS);
            warm("multiply", ROWS, out -> matrix.multiply(0, ROWS, x, out));
            warm("multiplyTransposed", CELLS, out -> matrix.multiplyTransposed(0, ROWS, perRow, out));
        }
        System.out.println("all warm");
    }

    private static void warm(String name, int length, Consumer<double[]> kernel) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        double[] cold = new double[length];
        kernel.accept(cold);
        long allocated = Long.MAX_VALUE;
        for (int call = 0; allocated > MOST_BYTES; call++) {
            if (call == MOST_CALLS) {
                throw new AssertionError(name + " still allocates " + allocated + " bytes");
            }
            double[] out = new double[length];
            long before = threads.getCurrentThreadAllocatedBytes();
            kernel.accept(out);
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
            if (!Arrays.equals(out, cold)) {
                throw new AssertionError(name + " changed its bits at call " + call);
            }
        }
    }
}
