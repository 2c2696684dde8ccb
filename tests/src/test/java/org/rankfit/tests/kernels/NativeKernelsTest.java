package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.rankfit.tests.kernels.NativeSettings.INSTRUCTIONS;
import static org.rankfit.tests.kernels.NativeSettings.MAX_MEGABYTES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.rankfit.Backend;
import org.rankfit.openblas.NativeKernels;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;
import org.rankfit.spi.Matrix;

/** What the native backend promises beyond the contract: memory, threads, and no way to crash the JVM. */
class NativeKernelsTest {

    private final Kernels kernels = Backend.named("native").kernels();
    private final AlgebraInputs inputs = new AlgebraInputs(1);

    /** A default method that it left alone would run as plain Java instead of the shared kernel. */
    @Test
    void implementsEveryKernel() {
        assertThat(List.of(NativeKernels.class.getMethods()))
                .noneMatch(method -> method.getDeclaringClass() == Kernels.class);
    }

    @Test
    void refusesWrongSizesBeforeNativeCode() {
        double[] x = new double[1000];
        refused(() -> kernels.dot(x, 1, x, 0, 1000), "x has 1000 entries, but 1000 are wanted from index 1");
        refused(() -> kernels.dot(x, 0, x, -1, 900), "y has");
        refused(() -> kernels.axpy(1, x, 0, x, 0, -1), "x has");
        refused(() -> kernels.axpy(1, x, 0, x, Integer.MAX_VALUE, 900), "y has");
        refused(() -> kernels.gemm(false, false, -40, -40, -1, x, 0, x, 0, x, 0), "-40 x -40");
        refused(() -> kernels.gemm(false, false, 1 << 16, 1, 1 << 16, x, 0, x, 0, x, 0), "A has");
        refused(() -> kernels.gemm(false, false, 10, 40, 40, x, 0, x, 0, x, 0), "B has");
        refused(() -> kernels.gemm(false, false, 40, 40, 10, x, 0, x, 0, x, 0), "C has");
    }

    @Test
    void refusesWrongSizesBeforeTheC() {
        assumeFalse(kernels.readsGaussPairs(), "the C was not built");
        double[] x = new double[9];
        double[] few = new double[8];
        refused(() -> kernels.gaussSums(few, 1, 0, 8, 0, 9, x, 0, x, x, x, x), "points has");
        refused(() -> kernels.gaussSums(x, 1, 0, 8, 0, 9, x, 0, few, x, x, x), "charges has");
        refused(() -> kernels.gaussSums(x, 1, 0, 8, 0, 9, x, 0, x, few, x, x), "values has");
        refused(() -> kernels.gaussSums(x, 1, 0, 8, 0, 9, x, 0, x, x, few, x), "slopes has");
        refused(() -> kernels.gaussSums(x, 1, 0, 8, 0, 9, x, 0, x, x, x, few), "curves has");
        refused(() -> kernels.gaussSums(x, 1, -1, 8, 0, 9, x, 0, x, x, x, x), "from index -1");
        refused(() -> kernels.gaussSums(x, 1, 0, 8, 9, 0, x, 0, x, x, x, x), "from index 9");
    }

    @Test
    void theDescentsLoopsRefuseWhatLiesOutsideTheirArrays() {
        assumeFalse(kernels.readsGaussPairs(), "the C was not built");
        CellKernels cells = kernels.cells();
        int[] rows = {0, 2};
        double[] two = new double[8];
        double[] three = new double[12];
        refused(() -> cells.sampledDots(rows, rows, 0, 2, three, two, 4, two), "outside its array");
        refused(() -> cells.sampledDots(rows, rows, 0, 3, three, three, 4, two), "3 are wanted");
        refused(() -> cells.sampledDots(rows, rows, -1, 2, three, three, 4, two), "from index -1");
        refused(() -> cells.sampledDots(rows, rows, 0, 2, three, three, -4, two), "-4 columns");
        refused(() -> cells.sparseTimesDense(rows, rows, two, 0, 2, three, 4, two), "outside its array");
        refused(() -> cells.rowBlocks(rows, rows, two, 0, 2, three, 4, new double[47]), "outside its array");
        refused(() -> cells.rowBlocks(rows, rows, two, 0, 2, three, 1 << 16, three), "outside its array");
        refused(
                () -> cells.sampledGradient(rows, rows, two, 0, 2, three, three, 4, two, three, two),
                "outside its array");
        refused(
                () -> cells.dots(
                        new CellKernels.Table(new float[99], 0, 12), 0, rows, rows, new float[0], new float[0]),
                "a multiple of 8");
    }

    @Test
    void refusesAnUnknownInstructionSet() {
        assertThatIllegalStateException()
                .isThrownBy(() -> NativeSettings.with(INSTRUCTIONS, "mmx", NativeKernels::new))
                .withMessageContaining(INSTRUCTIONS + " is 'mmx'");
    }

    @Test
    void matricesShareALimitAndGiveTheirRoomBackOnce() {
        Matrix first = sixMegabytesOfTen();
        refused(this::sixMegabytesOfTen, "needs about 6 MB of native memory, but 4 MB are left");
        first.close();
        first.close();
        try (Matrix second = sixMegabytesOfTen()) {
            refused(this::sixMegabytesOfTen, MAX_MEGABYTES);
            assertThat(second.rows()).isEqualTo(6);
        }
        refused(() -> NativeSettings.with(MAX_MEGABYTES, "4g", () -> kernels.newMatrix(1, 1)), "'4g'");
    }

    @Test
    void aMatrixThatIsNeverClosedIsFreedOnceCollected() throws InterruptedException {
        assertThat(sixMegabytesOfTen().rows()).isEqualTo(6);
        for (int attempt = 0; ; attempt++) {
            System.gc();
            try {
                sixMegabytesOfTen().close();
                return;
            } catch (IllegalArgumentException stillHeld) {
                assertThat(attempt).as("collections").isLessThan(50);
                Thread.sleep(100);
            }
        }
    }

    /** Linux gives memory only to the pages that are written, so these 18 GB cost a few megabytes. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void holdsMoreThanTwoToThe31Entries() {
        int rows = 22_200;
        int cols = 100_003;
        double[] x = inputs.numbers(cols);
        double[] y = inputs.numbers(rows);
        double[] product = new double[rows];
        double[] transposedProduct = new double[cols];
        NaiveAlgebra expected = new NaiveAlgebra(product);
        NaiveAlgebra expectedTransposed = new NaiveAlgebra(transposedProduct);
        // The last panel starts at row 22,110, and entry 2³¹ is in row 21,474.
        int from = 22_105;
        int to = 22_115;
        try (Matrix matrix = NativeSettings.with(MAX_MEGABYTES, "20000", () -> kernels.newMatrix(rows, cols))) {
            for (int i = from; i < to; i++) {
                double[] row = inputs.numbers(cols);
                matrix.setRow(i, row);
                for (int j = 0; j < cols; j++) {
                    expected.add(i, row[j] * x[j]);
                    expectedTransposed.add(j, row[j] * y[i]);
                }
            }
            matrix.multiply(from, to, x, product);
            matrix.multiplyTransposed(from, to, y, transposedProduct);
        }
        expected.check("native", product);
        expectedTransposed.check("native", transposedProduct);
    }

    /** So large a matrix goes back to the system when it is freed, and a product still at work would crash the JVM. */
    @Test
    @Timeout(60)
    void closingWaitsForProductsUnderWay() throws Exception {
        Matrix matrix = kernels.newMatrix(5000, 1000);
        CountDownLatch started = new CountDownLatch(3);
        List<FutureTask<Void>> users = Stream.generate(
                        () -> new FutureTask<Void>(() -> multiplyUntilClosed(matrix, started), null))
                .limit(3)
                .toList();
        users.forEach(user -> new Thread(user).start());
        started.await();
        matrix.close();
        for (FutureTask<Void> user : users) {
            user.get();
        }
    }

    @Test
    void anApplicationsPointerScopeFreesNothingOfOurs() {
        PointerScope scope = new PointerScope();
        try (Matrix matrix = kernels.newMatrix(5000, 1000)) {
            matrix.setRow(4999, DoubleStream.generate(() -> 2).limit(1000).toArray());
            scope.close();
            double[] out = new double[1000];
            matrix.multiplyTransposed(
                    4999, 5000, DoubleStream.generate(() -> 3).limit(5000).toArray(), out);
            assertThat(out).containsOnly(6);
        }
    }

    /** Each of these is large enough for OpenBLAS to share out, and so to add in another order, in a single call. */
    @Test
    void anApplicationsThreadCountForOpenBlasChangesNoBit() {
        double[] x = inputs.numbers(60_000);
        double[] y = inputs.numbers(60_000);
        List<double[][]> results = new ArrayList<>();
        try (Matrix matrix = kernels.newMatrix(11, x.length)) {
            for (int row = 0; row < matrix.rows(); row++) {
                matrix.setRow(row, row % 2 == 0 ? x : y);
            }
            for (int threads : new int[] {7, 1}) {
                openblas_nolapack.blas_set_num_threads(threads);
                double[][] out = {{kernels.dot(x, 0, y, 0, x.length)}, new double[99 * 99], new double[11], y.clone()};
                kernels.gemm(true, false, 99, 99, 600, x, 0, y, 0, out[1], 0);
                matrix.multiply(0, 11, x, out[2]);
                matrix.multiplyTransposed(0, 11, Arrays.copyOf(y, 11), out[3]);
                results.add(out);
            }
        }
        assertThat(results.get(0)).isDeepEqualTo(results.get(1));
    }

    private static void multiplyUntilClosed(Matrix matrix, CountDownLatch started) {
        assertThatIllegalStateException()
                .isThrownBy(() -> {
                    while (true) {
                        started.countDown();
                        matrix.multiply(0, matrix.rows(), new double[matrix.cols()], new double[matrix.rows()]);
                    }
                })
                .withMessage("the matrix is closed");
    }

    private Matrix sixMegabytesOfTen() {
        return NativeSettings.with(MAX_MEGABYTES, "10", () -> kernels.newMatrix(6, 1 << 17));
    }

    private static void refused(Runnable call, String cause) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(cause);
    }
}
