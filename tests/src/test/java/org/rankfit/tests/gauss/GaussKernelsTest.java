package org.rankfit.tests.gauss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.rankfit.Backend;

/** Exponentials, logarithms and the passes over boxes, on each backend. PairSumsTest has the pairs. */
class GaussKernelsTest {

    private static final double[] EDGES = {
        0,
        -0.0,
        708,
        -708,
        709.7,
        709.8,
        -720,
        -745.1,
        -745.2,
        1e300,
        -1e300,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
    };

    @Property(tries = 200, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void expIsWithinAnUlpOrTwo(@ForAll @IntRange(max = 600) int length, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double range = Math.pow(10, random.nextDouble(-3, 2.9));
        double[] x = new double[length + 3];
        Arrays.setAll(
                x,
                i -> random.nextInt(30) == 0 ? EDGES[random.nextInt(EDGES.length)] : random.nextDouble(-range, range));
        for (Backend backend : Sample.backends()) {
            double[] out = x.clone();
            backend.kernels().exp(out, out, 1, length + 1);
            assertFunction(x, out, length, StrictMath::exp);
        }
    }

    @Property(tries = 200, seed = "2", edgeCases = EdgeCasesMode.NONE)
    void logIsWithinAnUlpOrTwo(@ForAll @IntRange(max = 600) int length, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double range = Math.pow(10, random.nextDouble(-15, 2.85));
        double[] edges = {1, Double.MIN_NORMAL, Double.MAX_VALUE, Math.sqrt(0.5), Math.sqrt(2)};
        double[] x = new double[length + 3];
        Arrays.setAll(
                x, i -> i % 31 == 1 ? edges[random.nextInt(edges.length)] : Math.exp(random.nextDouble(-range, range)));
        for (Backend backend : Sample.backends()) {
            double[] out = x.clone();
            backend.kernels().log(out, out, 1, length + 1);
            assertFunction(x, out, length, StrictMath::log);
        }
    }

    @Property(tries = 100, seed = "3", edgeCases = EdgeCasesMode.NONE)
    void boxPassesMatchTheReference(
            @ForAll @IntRange(max = 50) int length,
            @ForAll @IntRange(min = 1, max = 9) int terms,
            @ForAll boolean unit,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] boxes = random.ints(length + 2, 0, 5).toArray();
        double[] offsets = random.doubles(length + 2, -0.5, 0.5).toArray();
        double[] charges = random.doubles(unit ? 0 : length + 2, -1, 1).toArray();
        double[] table = random.doubles(5L * terms, -1, 1).toArray();
        double[] moments = table.clone();
        double[] values = new double[length + 2];
        for (int i = 1; i <= length; i++) {
            for (int a = 0; a < terms; a++) {
                moments[boxes[i] * terms + a] += (unit ? 1 : charges[i]) * Math.pow(offsets[i], a);
                values[i] += table[boxes[i] * terms + a] * Math.pow(offsets[i], a);
            }
        }
        for (Backend backend : Sample.backends()) {
            double[] out = table.clone();
            backend.kernels().boxMoments(boxes, offsets, charges, 1, length + 1, terms, out);
            assertThat(out).containsExactly(moments, within(1e-13));
            out = new double[length + 2];
            backend.kernels().boxPolynomials(boxes, offsets, 1, length + 1, terms, table, out);
            assertThat(out).containsExactly(values, within(1e-14));
        }
    }

    @Property(tries = 100, seed = "4", edgeCases = EdgeCasesMode.NONE)
    void rowTimesMatrixMatchesTheReference(
            @ForAll @IntRange(max = 12) int rows,
            @ForAll @IntRange(max = 5) int eights,
            @ForAll boolean ragged,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int cols = 8 * eights + (ragged ? random.nextInt(8) : 0);
        double[] x = random.doubles(rows + 1, -1, 1).toArray();
        double[] a = random.doubles((long) rows * cols + 2, -1, 1).toArray();
        double[] y = random.doubles(cols + 4, -1, 1).toArray();
        double[] expected = y.clone();
        for (int at = 0; at < rows * cols; at++) {
            expected[3 + at % cols] += x[1 + at / cols] * a[2 + at];
        }
        for (Backend backend : Sample.backends()) {
            double[] out = y.clone();
            backend.kernels().addRowTimesMatrix(x, 1, a, 2, rows, cols, out, 3);
            assertThat(out).containsExactly(expected, within(1e-14));
        }
    }

    private static void assertFunction(double[] x, double[] out, int length, DoubleUnaryOperator function) {
        for (int i = 0; i < x.length; i++) {
            double expected = i >= 1 && i <= length ? function.applyAsDouble(x[i]) : x[i];
            if (Double.compare(out[i], expected) != 0) {
                assertThat(expected).as("at %s", x[i]).isFinite();
                assertThat(out[i]).as("at %s", x[i]).isCloseTo(expected, within(2 * Math.ulp(expected)));
            }
        }
    }
}
