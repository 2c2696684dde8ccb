package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;

/** The sweep's single-precision loops on every backend, against sums in double precision. */
class CellKernelsTest {

    private static final int ENTRIES = 13;

    /** Entries past the end of each result, which a kernel must leave alone. */
    private static final int MARGIN = 9;

    /** A sum of n terms in single precision is off by at most about n times this share of their sizes. */
    private static final double ROUNDOFF = 0x1p-24;

    /** The {@code count} cells of one line, which start at {@code from} among others. */
    record Line(int width, int from, int count, float scale, long seed) {}

    @Provide
    Arbitrary<Line> lines() {
        return Combinators.combine(
                        Arbitraries.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 17).map(vectors -> vectors * CellKernels.LANES),
                        Arbitraries.integers().between(0, 11),
                        Arbitraries.oneOf(
                                Arbitraries.of(0, 1, 2, 3),
                                Arbitraries.integers().between(0, 300)),
                        Arbitraries.of(1f, 1e-9f, 1e9f),
                        Arbitraries.longs())
                .as(Line::new)
                .withoutEdgeCases();
    }

    @Property(tries = 200, seed = "1")
    void dotsMatchTheReference(@ForAll("lines") Line line) {
        Sample s = new Sample(line);
        for (Kernels kernels : AlgebraInputs.backends()) {
            float[] out = s.dots(kernels);
            for (int k = 0; k < line.count; k++) {
                int cell = k;
                check(kernels, out[k], line.width, c -> s.mean(cell, c) * s.x[c]);
            }
        }
    }

    @Property(tries = 200, seed = "2")
    void combineMatchesTheReference(@ForAll("lines") Line line) {
        Sample s = new Sample(line);
        for (Kernels kernels : AlgebraInputs.backends()) {
            float[] out = s.combine(kernels);
            IntStream.range(0, line.width)
                    .forEach(c -> check(kernels, out[c], line.count, k -> s.mean(k, c) * s.weights[k]));
        }
    }

    @Property(tries = 200, seed = "3")
    void momentsMatchTheReference(@ForAll("lines") Line line) {
        Sample s = new Sample(line);
        int width = line.width;
        for (Kernels kernels : AlgebraInputs.backends()) {
            float[] out = s.moments(kernels);
            IntStream.range(0, width).forEach(c -> {
                check(kernels, out[c], line.count, k -> s.mean(k, c) * s.slopes[k]);
                check(kernels, out[width + c], line.count, k -> s.mean(k, c) * s.mean(k, c) * s.weights[k]);
                check(kernels, out[2 * width + c], line.count, k -> s.variance(k, c) * s.weights[k]);
            });
        }
    }

    /** ⟨A x, w⟩ = ⟨x, Aᵀ w⟩. */
    @Property(tries = 200, seed = "4")
    void combineIsTheAdjointOfDots(@ForAll("lines") Line line) {
        Sample s = new Sample(line);
        double size = sum(line.count, k -> sum(line.width, c -> Math.abs(s.mean(k, c) * s.x[c] * s.weights[k])));
        for (Kernels kernels : AlgebraInputs.backends()) {
            float[] dots = s.dots(kernels);
            float[] combined = s.combine(kernels);
            assertThat(sum(line.count, k -> (double) dots[k] * s.weights[k]))
                    .as(kernels.name())
                    .isCloseTo(
                            sum(line.width, c -> (double) combined[c] * s.x[c]),
                            within((line.width + line.count) * ROUNDOFF * size));
        }
    }

    private static void check(Kernels kernels, double actual, int terms, IntToDoubleFunction term) {
        double size = sum(terms, i -> Math.abs(term.applyAsDouble(i)));
        // Each term has up to two products of its own to round.
        assertThat(actual).as(kernels.name()).isCloseTo(sum(terms, term), within((terms + 2) * ROUNDOFF * size));
    }

    private static double sum(int terms, IntToDoubleFunction term) {
        return IntStream.range(0, terms).mapToDouble(term).sum();
    }

    private static final class Sample {
        final Line line;
        final SplittableRandom random;
        final float[] table;
        final int[] index;
        final float[] x;
        final float[] slopes;
        final float[] weights;

        Sample(Line line) {
            this.line = line;
            random = new SplittableRandom(line.seed);
            table = numbers(ENTRIES * 2 * line.width);
            index = random.ints(line.from + line.count, 0, ENTRIES).toArray();
            x = numbers(line.width);
            slopes = numbers(line.count);
            weights = numbers(line.count);
        }

        double mean(int cell, int component) {
            return table[2 * line.width * index[line.from + cell] + component];
        }

        double variance(int cell, int component) {
            return mean(cell, line.width + component);
        }

        float[] dots(Kernels kernels) {
            return result(
                    line.count, out -> kernels.cells().dots(table, line.width, index, line.from, line.count, x, out));
        }

        float[] combine(Kernels kernels) {
            return result(
                    line.width,
                    out -> kernels.cells().combine(table, line.width, index, line.from, line.count, weights, out));
        }

        float[] moments(Kernels kernels) {
            return result(
                    3 * line.width,
                    out -> kernels.cells()
                            .moments(table, line.width, index, line.from, line.count, slopes, weights, out));
        }

        /** The output starts as NaN, which would show in a result that added to it or skipped an entry. */
        private static float[] result(int length, Consumer<float[]> kernel) {
            float[] out = new float[length + MARGIN];
            Arrays.fill(out, Float.NaN);
            kernel.accept(out);
            for (int i = 0; i < out.length; i++) {
                assertThat(Float.isNaN(out[i]))
                        .as("NaN at %d, in a result of %d", i, length)
                        .isEqualTo(i >= length);
            }
            return out;
        }

        private float[] numbers(int length) {
            float[] numbers = new float[length];
            for (int i = 0; i < length; i++) {
                numbers[i] = random.nextInt(20) == 0 ? 0 : line.scale * (float) random.nextDouble(-1, 1);
            }
            return numbers;
        }
    }
}
