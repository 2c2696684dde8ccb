package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.rankfit.spi.Kernels;
import org.rankfit.spi.Matrix;

class MatrixContractTest {

    @Provide
    Arbitrary<Kernels> backends() {
        return Arbitraries.of(AlgebraInputs.backends());
    }

    @Provide
    Arbitrary<Integer> widths() {
        return Arbitraries.oneOf(
                        Arbitraries.integers().between(1, 40),
                        Arbitraries.integers().between(1000, 2100))
                .withoutEdgeCases();
    }

    @Property(tries = 200, seed = "1")
    void productsMatchTheReference(
            @ForAll("backends") Kernels kernels,
            @ForAll @IntRange(min = 1, max = 19) int rows,
            @ForAll("widths") int cols,
            @ForAll long seed) {
        AlgebraInputs inputs = new AlgebraInputs(seed);
        int from = inputs.below(rows / 2 + 1);
        checkProducts(kernels, rows, cols, from, rows - inputs.below(rows - from + 1), inputs);
    }

    @Property
    void productsMatchTheReferenceOverSeveralBlocksEachWay(@ForAll("backends") Kernels kernels) {
        checkProducts(kernels, 21, 17_001, 1, 20, new AlgebraInputs(1));
        checkProducts(kernels, 17_001, 19, 3, 17_000, new AlgebraInputs(2));
    }

    private static void checkProducts(Kernels kernels, int rows, int cols, int from, int to, AlgebraInputs inputs) {
        double[] x = inputs.numbers(cols);
        double[] y = inputs.numbers(rows);
        double[] product = inputs.numbers(rows);
        double[] transposedProduct = inputs.numbers(cols);
        NaiveAlgebra expected = new NaiveAlgebra(product);
        NaiveAlgebra expectedTransposed = new NaiveAlgebra(new double[cols]);
        try (Matrix matrix = kernels.newMatrix(rows, cols)) {
            for (int i = 0; i < rows; i++) {
                double[] row = inputs.numbers(cols);
                matrix.setRow(i, row);
                if (from <= i && i < to) {
                    expected.clear(i);
                    for (int j = 0; j < cols; j++) {
                        expected.add(i, row[j] * x[j]);
                        expectedTransposed.add(j, row[j] * y[i]);
                    }
                }
            }
            matrix.multiply(from, to, x, product);
            matrix.multiplyTransposed(from, to, y, transposedProduct);
        }
        expected.check(kernels.name(), product);
        expectedTransposed.check(kernels.name(), transposedProduct);
    }

    @Property(tries = 50, seed = "2")
    void theTransposedProductIsTheAdjoint(
            @ForAll("backends") Kernels kernels,
            @ForAll @IntRange(min = 1, max = 19) int rows,
            @ForAll("widths") int cols,
            @ForAll long seed) {
        AlgebraInputs inputs = new AlgebraInputs(seed);
        double[] x = inputs.numbers(cols);
        double[] y = inputs.numbers(rows);
        double[] product = new double[rows];
        double[] transposedProduct = new double[cols];
        double size = 0;
        try (Matrix matrix = kernels.newMatrix(rows, cols)) {
            for (int i = 0; i < rows; i++) {
                double[] row = inputs.numbers(cols);
                matrix.setRow(i, row);
                for (int j = 0; j < cols; j++) {
                    size += Math.abs(y[i] * row[j] * x[j]);
                }
            }
            matrix.multiply(0, rows, x, product);
            matrix.multiplyTransposed(0, rows, y, transposedProduct);
        }
        assertThat(kernels.dot(y, 0, product, 0, rows))
                .isCloseTo(kernels.dot(x, 0, transposedProduct, 0, cols), within(1e-12 * size));
    }

    @Property
    void startsAsZerosAndCopiesItsRows(@ForAll("backends") Kernels kernels) {
        try (Matrix matrix = kernels.newMatrix(2, 3)) {
            double[] row = {1, 2, 3};
            matrix.setRow(1, row);
            row[0] = 100;
            double[] out = {7, 7};
            matrix.multiply(0, 2, new double[] {1, 1, 1}, out);
            assertThat(out).containsExactly(0, 6);
            assertThat(matrix.rows()).isEqualTo(2);
            assertThat(matrix.cols()).isEqualTo(3);
        }
    }

    @Property
    void refusesWrongSizes(@ForAll("backends") Kernels kernels) {
        double[] two = new double[2];
        double[] three = new double[3];
        refused(() -> kernels.newMatrix(0, 3).close(), "0 x 3");
        refused(() -> kernels.newMatrix(3, -1).close(), "3 x -1");
        refused(() -> kernels.newMatrix(2_000_000, 2_000_000).close(), "MB");
        try (Matrix matrix = kernels.newMatrix(2, 3)) {
            refused(() -> matrix.setRow(2, three), "row 2");
            refused(() -> matrix.setRow(-1, three), "row -1");
            refused(() -> matrix.setRow(0, two), "3 columns");
            refused(() -> matrix.multiply(0, 3, three, two), "rows 0 to 3");
            refused(() -> matrix.multiply(2, 1, three, two), "rows 2 to 1");
            refused(() -> matrix.multiply(0, 2, two, two), "3 columns");
            refused(() -> matrix.multiply(0, 2, three, three), "2 rows");
            refused(() -> matrix.multiplyTransposed(-1, 2, two, three), "rows -1 to 2");
            refused(() -> matrix.multiplyTransposed(0, 2, three, three), "2 rows");
            refused(() -> matrix.multiplyTransposed(0, 2, two, two), "3 columns");
        }
    }

    @Property
    void refusesUseAfterCloseAndLeavesTheOutputAlone(@ForAll("backends") Kernels kernels) {
        Matrix matrix = kernels.newMatrix(1, 1);
        matrix.close();
        matrix.close();
        double[] in = {1};
        double[] out = {7};
        assertThatIllegalStateException().isThrownBy(() -> matrix.setRow(0, in));
        assertThatIllegalStateException().isThrownBy(() -> matrix.multiply(0, 1, in, out));
        assertThatIllegalStateException().isThrownBy(() -> matrix.multiplyTransposed(0, 1, in, out));
        assertThat(out).containsExactly(7);
    }

    private static void refused(Runnable call, String cause) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(cause);
    }
}
