package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.CellKernels.Table;
import org.rankfit.spi.Kernels;

/** The sweep's single-precision loops on every backend, against sums in double precision. */
class CellKernelsTest {

    private static final int ENTRIES = 13;

    /** Entries past the end of each result, which a kernel must leave alone. */
    private static final int MARGIN = 9;

    /** A sum of n terms in single precision is off by at most about n times this share of their sizes. */
    private static final double ROUNDOFF = 0x1p-24;

    /** Some lines, with the number of cells in each, whose table begins at an offset. */
    record Lines(int width, int offset, List<Integer> counts, float scale, long seed) {}

    @Provide
    Arbitrary<Lines> lines() {
        return Combinators.combine(
                        Arbitraries.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 17).map(vectors -> vectors * CellKernels.LANES),
                        Arbitraries.integers().between(0, CellKernels.ALIGNMENT - 1),
                        Arbitraries.oneOf(
                                        Arbitraries.of(0, 1, 2, 3),
                                        Arbitraries.integers().between(0, 150))
                                .list()
                                .ofMaxSize(4),
                        Arbitraries.of(1f, 1e-9f, 1e9f),
                        Arbitraries.longs())
                .as(Lines::new)
                .withoutEdgeCases();
    }

    @Property(tries = 100, seed = "1")
    void dotsMatchTheReference(@ForAll("lines") Lines lines) {
        Sample s = new Sample(lines);
        for (Kernels kernels : AlgebraInputs.backends()) {
            float[] out = s.dots(kernels);
            IntStream.range(0, s.lines)
                    .forEach(l -> IntStream.range(s.start[l], s.start[l + 1])
                            .forEach(k -> check(kernels, out[k], s.width, c -> s.mean(k, c) * s.x[l * s.width + c])));
        }
    }

    @Property(tries = 100, seed = "2")
    void combineMatchesTheReference(@ForAll("lines") Lines lines) {
        Sample s = new Sample(lines);
        for (Kernels kernels : AlgebraInputs.backends()) {
            float[] out = s.combine(kernels);
            s.forEachLane((l, c) -> s.checkLine(kernels, out[l * s.width + c], l, k -> s.mean(k, c) * s.weights[k]));
        }
    }

    @Property(tries = 100, seed = "3")
    void momentsMatchTheReference(@ForAll("lines") Lines lines) {
        Sample s = new Sample(lines);
        for (Kernels kernels : AlgebraInputs.backends()) {
            float[] out = s.moments(kernels);
            s.forEachLane((l, c) -> {
                s.checkLine(kernels, out[3 * l * s.width + c], l, k -> s.mean(k, c) * s.slopes[k]);
                s.checkLine(
                        kernels, out[(3 * l + 1) * s.width + c], l, k -> s.mean(k, c) * s.mean(k, c) * s.weights[k]);
                s.checkLine(kernels, out[(3 * l + 2) * s.width + c], l, k -> s.mean(k, s.width + c) * s.weights[k]);
            });
        }
    }

    /** ⟨A x, w⟩ = ⟨x, Aᵀ w⟩. Each of its products is at most the cube of the scale. */
    @Property(tries = 100, seed = "4")
    void combineIsTheAdjointOfDots(@ForAll("lines") Lines lines) {
        Sample s = new Sample(lines);
        double size = s.index.length * (double) s.width * Math.pow(lines.scale, 3);
        for (Kernels kernels : AlgebraInputs.backends()) {
            float[] dots = s.dots(kernels);
            float[] combined = s.combine(kernels);
            assertThat(sum(s.index.length, k -> (double) dots[k] * s.weights[k]))
                    .as(kernels.name())
                    .isCloseTo(sum(s.x.length, c -> (double) combined[c] * s.x[c]), within(4 * ROUNDOFF * size));
        }
    }

    @Property(tries = 100, seed = "6")
    void gatherFetchesPairsAndRefusesThoseBeyondTheEnd(@ForAll("lines") Lines lines) {
        Sample s = new Sample(lines);
        float[] pairs = s.numbers(2 * ENTRIES + 1);
        int count = s.index.length;
        for (Kernels kernels : AlgebraInputs.backends()) {
            float[] second = new float[count];
            float[] first = Sample.result(count, out -> kernels.cells().gather(pairs, s.index, count, out, second));
            for (int k = 0; k < count; k++) {
                assertThat(new float[] {first[k], second[k]})
                        .containsExactly(pairs[2 * s.index[k]], pairs[2 * s.index[k] + 1]);
            }
            for (int beyond : new int[] {-1, ENTRIES}) {
                assertThatRuntimeException()
                        .isThrownBy(() -> kernels.cells().gather(pairs, new int[] {beyond}, 1, first, first));
            }
            assertThatRuntimeException()
                    .isThrownBy(() -> kernels.cells().gather(pairs, s.index, count + 1, first, first));
        }
    }

    /** An unchecked number would let a backend in C read or write anywhere. */
    @Property(tries = 300, seed = "5")
    void numbersOutOfRangeThrow(
            @ForAll("lines") Lines lines, @ForAll @IntRange(max = 6) int fault, @ForAll boolean far) {
        Sample s = new Sample(lines);
        Assume.that(s.index.length > 0);
        int cell = s.random.nextInt(s.index.length);
        switch (fault) {
            case 0 -> s.index[cell] = far ? 1 << 20 : ENTRIES;
            case 1 -> s.index[cell] = far ? -(1 << 20) : -1;
            case 2 -> s.start[s.lines] += far ? 1 << 30 : 1;
            case 3 -> s.start[0] = far ? -(1 << 30) : -1;
            case 4 -> s.lines += far ? 1 << 20 : 1;
            case 5 -> s.table = new Table(s.table.values(), far ? 1 << 30 : -(1 << 30), s.width);
            default -> s.table = new Table(s.table.values(), 0, far ? 1 << 24 : 1 << 16);
        }
        float[] out = new float[1 << 12];
        for (Kernels kernels : AlgebraInputs.backends()) {
            CellKernels cells = kernels.cells();
            assertThatRuntimeException().isThrownBy(() -> cells.dots(s.table, s.lines, s.start, s.index, s.x, out));
            assertThatRuntimeException()
                    .isThrownBy(() -> cells.combine(s.table, s.lines, s.start, s.index, s.weights, out));
            assertThatRuntimeException()
                    .isThrownBy(() -> cells.moments(s.table, s.lines, s.start, s.index, s.slopes, s.weights, out));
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
        final SplittableRandom random;
        final float scale;
        final int width;
        final int[] start;
        final int[] index;
        final float[] x;
        final float[] slopes;
        final float[] weights;
        int lines;
        Table table;

        Sample(Lines of) {
            random = new SplittableRandom(of.seed);
            scale = of.scale;
            width = of.width;
            lines = of.counts.size();
            start = new int[lines + 1];
            Arrays.setAll(start, l -> l == 0 ? 0 : start[l - 1] + of.counts.get(l - 1));
            table = new Table(numbers(of.offset + ENTRIES * 2 * width), of.offset, width);
            index = random.ints(start[lines], 0, ENTRIES).toArray();
            x = numbers(lines * width);
            slopes = numbers(index.length);
            weights = numbers(index.length);
        }

        /** The variances follow the means. */
        double mean(int cell, int lane) {
            return table.values()[table.offset() + 2 * width * index[cell] + lane];
        }

        void forEachLane(BiConsumer<Integer, Integer> ofLine) {
            IntStream.range(0, lines * width).forEach(at -> ofLine.accept(at / width, at % width));
        }

        void checkLine(Kernels kernels, double actual, int line, IntToDoubleFunction ofCell) {
            check(kernels, actual, start[line + 1] - start[line], k -> ofCell.applyAsDouble(start[line] + k));
        }

        float[] dots(Kernels kernels) {
            return result(index.length, out -> kernels.cells().dots(table, lines, start, index, x, out));
        }

        float[] combine(Kernels kernels) {
            return result(lines * width, out -> kernels.cells().combine(table, lines, start, index, weights, out));
        }

        float[] moments(Kernels kernels) {
            return result(
                    3 * lines * width,
                    out -> kernels.cells().moments(table, lines, start, index, slopes, weights, out));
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
                numbers[i] = random.nextInt(20) == 0 ? 0 : scale * (float) random.nextDouble(-1, 1);
            }
            return numbers;
        }
    }
}
