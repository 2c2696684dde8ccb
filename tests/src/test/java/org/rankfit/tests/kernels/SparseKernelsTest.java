package org.rankfit.tests.kernels;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.rankfit.spi.Kernels;

class SparseKernelsTest {

    private static final int ROWS = 7;
    private static final int COLS = 11;

    /** A range of {@code count} cells amid others, whose rows come in runs and whose columns are scattered. */
    record Cells(int width, int count, int longestRun, long seed) {}

    @Provide
    Arbitrary<Cells> cells() {
        return Combinators.combine(
                        Arbitraries.oneOf(
                                Arbitraries.of(4, 8, 12, 16, 20, 24, 28, 32, 64),
                                Arbitraries.integers().between(1, 35)),
                        Arbitraries.integers().between(0, 600),
                        Arbitraries.of(1, 3, 20, 400),
                        Arbitraries.longs())
                .as(Cells::new)
                .withoutEdgeCases();
    }

    @Property(tries = 200, seed = "1")
    void sampledDotsMatchTheReference(@ForAll("cells") Cells cells) {
        Sample sample = new Sample(cells);
        int width = cells.width();
        double[] left = sample.inputs.numbers(ROWS * width);
        double[] before = sample.inputs.numbers(sample.rows.length);
        NaiveAlgebra expected = new NaiveAlgebra(before);
        for (int cell = sample.from; cell < sample.to; cell++) {
            expected.clear(cell);
            for (int k = 0; k < width; k++) {
                expected.add(cell, left[sample.rows[cell] * width + k] * sample.right(cell, k));
            }
        }
        for (Kernels kernels : AlgebraInputs.backends()) {
            double[] out = before.clone();
            kernels.cells()
                    .sampledDots(sample.rows, sample.cols, sample.from, sample.to, left, sample.right, width, out);
            expected.check(kernels.name(), out);
        }
    }

    @Property(tries = 200, seed = "2")
    void sparseTimesDenseMatchesTheReference(@ForAll("cells") Cells cells) {
        Sample sample = new Sample(cells);
        int width = cells.width();
        double[] before = sample.inputs.numbers(ROWS * width);
        NaiveAlgebra expected = new NaiveAlgebra(before);
        for (int cell = sample.from; cell < sample.to; cell++) {
            for (int k = 0; k < width; k++) {
                expected.add(sample.rows[cell] * width + k, sample.values[cell] * sample.right(cell, k));
            }
        }
        for (Kernels kernels : AlgebraInputs.backends()) {
            double[] target = before.clone();
            kernels.cells()
                    .sparseTimesDense(
                            sample.rows,
                            sample.cols,
                            sample.values,
                            sample.from,
                            sample.to,
                            sample.right,
                            width,
                            target);
            expected.check(kernels.name(), target);
        }
    }

    @Property(tries = 150, seed = "4")
    void sampledGradientMatchesTheReference(@ForAll("cells") Cells cells) {
        Sample sample = new Sample(cells);
        int width = cells.width();
        double[] left = sample.inputs.numbers(ROWS * width);
        double[] before = sample.inputs.numbers(sample.rows.length);
        for (Kernels kernels : AlgebraInputs.backends()) {
            double[] residuals = before.clone();
            double[] leftOut = left.clone();
            double[] rightOut = sample.right.clone();
            kernels.cells()
                    .sampledGradient(
                            sample.rows,
                            sample.cols,
                            sample.values,
                            sample.from,
                            sample.to,
                            left,
                            sample.right,
                            width,
                            residuals,
                            leftOut,
                            rightOut);
            NaiveAlgebra expected = new NaiveAlgebra(before);
            NaiveAlgebra expectedLeft = new NaiveAlgebra(left);
            NaiveAlgebra expectedRight = new NaiveAlgebra(sample.right);
            for (int cell = sample.from; cell < sample.to; cell++) {
                expected.clear(cell);
                expected.add(cell, -sample.values[cell]);
                for (int k = 0; k < width; k++) {
                    int entry = sample.rows[cell] * width + k;
                    expected.add(cell, left[entry] * sample.right(cell, k));
                    expectedLeft.add(entry, residuals[cell] * sample.right(cell, k));
                    expectedRight.add(sample.cols[cell] * width + k, residuals[cell] * left[entry]);
                }
            }
            expected.check(kernels.name(), residuals);
            expectedLeft.check(kernels.name(), leftOut);
            expectedRight.check(kernels.name(), rightOut);
        }
    }

    @Property(tries = 150, seed = "3")
    void rowBlocksMatchTheReference(@ForAll("cells") Cells cells) {
        Sample sample = new Sample(cells);
        int width = cells.width();
        double[] before = sample.inputs.numbers(ROWS * width * width);
        NaiveAlgebra expected = new NaiveAlgebra(before);
        for (int cell = sample.from; cell < sample.to; cell++) {
            for (int i = 0; i < width; i++) {
                for (int j = 0; j < width; j++) {
                    int entry = (sample.rows[cell] * width + i) * width + j;
                    if (j <= i) {
                        expected.add(entry, sample.values[cell] * sample.right(cell, i) * sample.right(cell, j));
                    } else {
                        expected.ignore(entry);
                    }
                }
            }
        }
        for (Kernels kernels : AlgebraInputs.backends()) {
            double[] blocks = before.clone();
            kernels.cells()
                    .rowBlocks(
                            sample.rows,
                            sample.cols,
                            sample.values,
                            sample.from,
                            sample.to,
                            sample.right,
                            width,
                            blocks);
            expected.check(kernels.name(), blocks);
        }
    }

    private static final class Sample {
        final AlgebraInputs inputs;
        final int width;
        final int from;
        final int to;
        final int[] rows;
        final int[] cols;
        final double[] values;
        final double[] right;

        Sample(Cells cells) {
            inputs = new AlgebraInputs(cells.seed());
            width = cells.width();
            from = inputs.margin();
            to = from + cells.count();
            rows = inputs.indices(to + inputs.margin(), ROWS, cells.longestRun());
            cols = inputs.indices(rows.length, COLS, 1);
            values = inputs.numbers(rows.length);
            right = inputs.numbers(COLS * width);
        }

        double right(int cell, int k) {
            return right[cols[cell] * width + k];
        }
    }
}
