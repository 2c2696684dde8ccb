package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.rankfit.spi.Kernels;

/** The sums over pairs, on each backend and with each instruction set of the C that runs here. */
class PairSumsTest {

    /** From many points in a bandwidth, which the C sums in blocks, to pairs that are left out. */
    private static final double[] GAPS = {1e-9, 0.002, 0.02, 0.08, 0.5, 4};

    private static final double[] UNITS = {1, 1, 1e-290, 1e290};

    /** Keeps the pairs that a backend may leave out below the tolerance. */
    private static final double START = 1e-260;

    private static final List<Kernels> BACKENDS = AlgebraInputs.backends();

    @Property(tries = 150, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void sumsMatchTheReference(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int size = 2 + random.nextInt(random.nextInt(4) == 0 ? 600 : 100);
        int colTo = size - random.nextInt(Math.min(3, size - 1));
        int colFrom = random.nextBoolean() ? 0 : random.nextInt(colTo);
        int rowTo = random.nextBoolean() ? colTo - 1 : random.nextInt(colTo);
        int rowFrom = random.nextBoolean() ? 0 : random.nextInt(rowTo + 1);
        double unit = UNITS[random.nextInt(UNITS.length)];
        double scale = 0.7 / unit;
        double[] points = ascending(size, unit, random);
        double[] charges = random.doubles(size, -1, 1).toArray();
        double[] start = random.doubles(size, START, 2 * START).toArray();
        double[] curvesStart = random.nextInt(3) == 0 ? start : new double[0];

        NaiveAlgebra values = new NaiveAlgebra(start);
        NaiveAlgebra slopes = new NaiveAlgebra(start);
        NaiveAlgebra curves = new NaiveAlgebra(curvesStart);
        for (int i = rowFrom; i < rowTo; i++) {
            for (int j = Math.max(colFrom, i + 1); j < colTo; j++) {
                double d = Math.max(-100, (points[i] - points[j]) * scale);
                double k = Math.exp(-d * d);
                values.add(i, charges[j] * k);
                values.add(j, charges[i] * k);
                slopes.add(i, charges[j] * -2 * d * k);
                slopes.add(j, charges[i] * 2 * d * k);
                if (curvesStart.length > 0) {
                    for (double term : new double[] {4 * d * d * k, -2 * k}) {
                        curves.add(i, charges[j] * term);
                        curves.add(j, charges[i] * term);
                    }
                }
            }
        }
        for (Kernels kernels : BACKENDS) {
            // Java would overrun an empty array, so the C cannot be passed over unseen.
            double[] pairs = new double[kernels.readsGaussPairs() ? 1 + size * size / 2 : 0];
            if (kernels.readsGaussPairs()) {
                kernels.gaussPairs(points, scale, rowFrom, rowTo, colFrom, colTo, pairs, 1);
            }
            double[][] sums = {start.clone(), start.clone(), curvesStart.clone()};
            kernels.gaussSums(
                    points, scale, rowFrom, rowTo, colFrom, colTo, pairs, 1, charges, sums[0], sums[1], sums[2]);
            values.check(kernels.description(), sums[0]);
            slopes.check(kernels.description(), sums[1]);
            curves.check(kernels.description(), sums[2]);
        }
    }

    /** A backend's own sums would hide pairs that it wrote in another order, so these are read as the contract says. */
    @Property(tries = 60, seed = "2", edgeCases = EdgeCasesMode.NONE)
    void pairsMatchTheReference(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int size = random.nextInt(2, 150);
        int colFrom = random.nextInt(size);
        int rowTo = random.nextInt(1, size);
        int rowFrom = random.nextInt(rowTo);
        double unit = UNITS[random.nextInt(UNITS.length)];
        double scale = 0.7 / unit;
        double[] points = ascending(size, unit, random);
        double[] expected = IntStream.range(rowFrom, rowTo)
                .boxed()
                .flatMapToDouble(i -> IntStream.range(Math.max(colFrom, i + 1), size)
                        .mapToDouble(j -> (points[i] - points[j]) * scale))
                .map(d -> Math.exp(-d * d))
                .toArray();
        for (Kernels kernels : AlgebraInputs.backends()) {
            double[] pairs = new double[expected.length + 2];
            Arrays.fill(pairs, -1);
            kernels.gaussPairs(points, scale, rowFrom, rowTo, colFrom, size, pairs, 1);
            assertThat(pairs).as(kernels.name()).startsWith(-1).endsWith(-1);
            assertThat(IntStream.range(0, expected.length))
                    .as(kernels.name())
                    .allMatch(i -> Math.abs(pairs[1 + i] - expected[i]) <= 1e-12 * expected[i] + 1e-280);
        }
    }

    /** Returns points with ties, perhaps in two clusters, and perhaps with ends whose difference overflows. */
    private static double[] ascending(int size, double unit, SplittableRandom random) {
        double gap = GAPS[random.nextInt(GAPS.length)];
        int jump = random.nextInt(2 * size);
        double[] points = new double[size];
        double point = random.nextBoolean() ? -1 : 1e9;
        for (int i = 0; i < size; i++) {
            point += random.nextInt(5) == 0 ? 0 : random.nextDouble(i == jump ? 40 : gap);
            points[i] = point * unit;
        }
        if (random.nextInt(5) == 0) {
            points[0] = -Double.MAX_VALUE;
            points[size - 1] = Double.MAX_VALUE;
        }
        return points;
    }
}
