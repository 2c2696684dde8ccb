package org.rankfit.tests.kernels;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.rankfit.spi.Kernels;

class DenseKernelsTest {

    @Provide
    Arbitrary<Integer> lengths() {
        return Arbitraries.oneOf(
                Arbitraries.integers().between(0, 70), Arbitraries.integers().between(1000, 3100));
    }

    /** Rows, columns and depth in any order: two are small, and one may span several cache blocks. */
    @Provide
    Arbitrary<int[]> shapes() {
        return Arbitraries.longs().map(seed -> {
            AlgebraInputs inputs = new AlgebraInputs(seed);
            int[] shape = {inputs.below(20), inputs.below(20), inputs.below(20)};
            shape[inputs.below(3)] = inputs.below(4);
            shape[inputs.below(3)] = inputs.below(600);
            return shape;
        });
    }

    @Property(tries = 200, seed = "1")
    void dotMatchesTheReference(@ForAll("lengths") int length, @ForAll long seed) {
        AlgebraInputs inputs = new AlgebraInputs(seed);
        int xOffset = inputs.margin();
        int yOffset = inputs.margin();
        double[] x = inputs.numbers(xOffset + length + inputs.margin());
        double[] y = inputs.numbers(yOffset + length + inputs.margin());
        NaiveAlgebra expected = new NaiveAlgebra(new double[1]);
        for (int i = 0; i < length; i++) {
            expected.add(0, x[xOffset + i] * y[yOffset + i]);
        }
        for (Kernels kernels : AlgebraInputs.backends()) {
            expected.check(kernels.name(), new double[] {kernels.dot(x, xOffset, y, yOffset, length)});
        }
    }

    @Property(tries = 200, seed = "2")
    void axpyMatchesTheReference(@ForAll("lengths") int length, @ForAll long seed) {
        AlgebraInputs inputs = new AlgebraInputs(seed);
        int xOffset = inputs.margin();
        int yOffset = inputs.margin();
        double alpha = inputs.numbers(1)[0];
        double[] x = inputs.numbers(xOffset + length + inputs.margin());
        double[] before = inputs.numbers(yOffset + length + inputs.margin());
        NaiveAlgebra expected = new NaiveAlgebra(before);
        for (int i = 0; i < length; i++) {
            expected.add(yOffset + i, alpha * x[xOffset + i]);
        }
        for (Kernels kernels : AlgebraInputs.backends()) {
            double[] y = before.clone();
            kernels.axpy(alpha, x, xOffset, y, yOffset, length);
            expected.check(kernels.name(), y);
        }
    }

    @Property(tries = 400, seed = "3")
    void gemmMatchesTheReference(
            @ForAll boolean transposeA, @ForAll boolean transposeB, @ForAll("shapes") int[] shape, @ForAll long seed) {
        checkGemm(transposeA, transposeB, shape[0], shape[1], shape[2], new AlgebraInputs(seed));
    }

    @Property
    void gemmMatchesTheReferenceOverSeveralBlocksEachWay(@ForAll boolean transposeA, @ForAll boolean transposeB) {
        checkGemm(transposeA, transposeB, 7, 267, 261, new AlgebraInputs(4));
        checkGemm(transposeA, transposeB, 151, 131, 19, new AlgebraInputs(5));
        checkGemm(transposeA, transposeB, 3, 2, 9001, new AlgebraInputs(6));
    }

    private static void checkGemm(
            boolean transposeA, boolean transposeB, int rows, int cols, int depth, AlgebraInputs inputs) {
        int aOffset = inputs.margin();
        int bOffset = inputs.margin();
        int cOffset = inputs.margin();
        double[] a = inputs.numbers(aOffset + rows * depth + inputs.margin());
        double[] b = inputs.numbers(bOffset + depth * cols + inputs.margin());
        double[] before = inputs.numbers(cOffset + rows * cols + inputs.margin());
        NaiveAlgebra expected = new NaiveAlgebra(before);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                expected.clear(cOffset + i * cols + j);
                for (int k = 0; k < depth; k++) {
                    double fromA = a[aOffset + (transposeA ? k * rows + i : i * depth + k)];
                    double fromB = b[bOffset + (transposeB ? j * depth + k : k * cols + j)];
                    expected.add(cOffset + i * cols + j, fromA * fromB);
                }
            }
        }
        for (Kernels kernels : AlgebraInputs.backends()) {
            double[] c = before.clone();
            kernels.gemm(transposeA, transposeB, rows, cols, depth, a, aOffset, b, bOffset, c, cOffset);
            expected.check(kernels.name(), c);
        }
    }
}
