package org.rankfit.bench.race;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGeneratorFactory;
import org.apache.commons.math3.util.MathArrays;

/** A completion problem to time, and further cells of the same matrix, as noisy, to test on. */
public record Course(Cells train, Cells test) {

    /** Enough to know an RMSE to 0.3%. */
    private static final int TEST_CELLS = 50_000;

    /** A million cells lie in so many rows and columns. */
    private static final int SOFT_ROWS = 6000;

    private static final int SOFT_COLS = 4000;
    private static final int SOFT_COMPONENTS = 40;

    /** The k-th strongest component, and the k-th fullest row or column, fall off as k to this power. */
    private static final double SOFT_DECAY = -0.7;

    private static final double SOFT_MEAN = 3;
    private static final double SOFT_OFFSETS = 0.4;
    private static final double SOFT_NOISE = 0.7;

    private interface Measure {
        double at(int row, int col);
    }

    /** A square matrix with standard normal factors, uniformly drawn cells, and Gaussian noise of this deviation. */
    public static Course exactRank(int size, int rank, int count, double noise, long seed) {
        Random random = new Random(seed);
        double[][] left = factor(size, rank, component -> 1, random);
        double[][] right = factor(size, rank, component -> 1, random);
        int[] places = distinct(count + TEST_CELLS, () -> random.nextInt(size * size), random);
        return measured(size, size, places, (row, col) -> dot(left[row], right[col]) + noise * random.nextGaussian());
    }

    /** A {@linkplain #soft(int, int, int, long) soft matrix} of the same shape and density at any number of cells. */
    public static Course soft(int count, long seed) {
        double scale = Math.sqrt(count / 1e6);
        return soft((int) (scale * SOFT_ROWS), (int) (scale * SOFT_COLS), count, seed);
    }

    /** Like ratings: no sharp rank, offsets, and a few rows and columns that hold most cells. */
    static Course soft(int rows, int cols, int count, long seed) {
        Random random = new Random(seed);
        double[] strengths = decay(SOFT_COMPONENTS);
        double norm = Math.sqrt(dot(strengths, strengths));
        double[][] left = factor(rows, SOFT_COMPONENTS, component -> strengths[component] / norm, random);
        double[][] right = factor(cols, SOFT_COMPONENTS, component -> 1, random);
        double[] rowOffsets = normals(rows, row -> SOFT_OFFSETS, random);
        double[] colOffsets = normals(cols, col -> SOFT_OFFSETS, random);
        IntSupplier anyRow = byPopularity(rows, random);
        IntSupplier anyCol = byPopularity(cols, random);
        int[] places = distinct(count + TEST_CELLS, () -> anyRow.getAsInt() * cols + anyCol.getAsInt(), random);
        return measured(
                rows,
                cols,
                places,
                (row, col) -> SOFT_MEAN
                        + rowOffsets[row]
                        + colOffsets[col]
                        + dot(left[row], right[col])
                        + SOFT_NOISE * random.nextGaussian());
    }

    private static Course measured(int rows, int cols, int[] places, Measure measure) {
        int[] row = Arrays.stream(places).map(place -> place / cols).toArray();
        int[] col = Arrays.stream(places).map(place -> place % cols).toArray();
        double[] value = new double[places.length];
        Arrays.setAll(value, k -> measure.at(row[k], col[k]));
        Cells all = new Cells(rows, cols, row, col, value);
        int count = places.length - TEST_CELLS;
        return new Course(all.range(0, count), all.range(count, places.length));
    }

    /** Popular cells are drawn first, so only a shuffle makes the last ones a fair test. */
    private static int[] distinct(int count, IntSupplier draw, Random random) {
        BitSet taken = new BitSet();
        int[] places = new int[count];
        for (int k = 0; k < count; ) {
            int place = draw.getAsInt();
            if (!taken.get(place)) {
                taken.set(place);
                places[k++] = place;
            }
        }
        return shuffled(places, random);
    }

    private static IntSupplier byPopularity(int count, Random random) {
        int[] lines = shuffled(IntStream.range(0, count).toArray(), random);
        double[] cumulative = decay(count);
        for (int k = 1; k < count; k++) {
            cumulative[k] += cumulative[k - 1];
        }
        return () -> {
            int found = Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[count - 1]);
            return lines[found < 0 ? ~found : found];
        };
    }

    private static int[] shuffled(int[] values, Random random) {
        MathArrays.shuffle(values, RandomGeneratorFactory.createRandomGenerator(random));
        return values;
    }

    private static double[] decay(int count) {
        return DoubleStream.iterate(1, k -> k + 1)
                .limit(count)
                .map(k -> StrictMath.pow(k, SOFT_DECAY))
                .toArray();
    }

    private static double[][] factor(int lines, int rank, IntToDoubleFunction deviation, Random random) {
        double[][] factor = new double[lines][];
        Arrays.setAll(factor, line -> normals(rank, deviation, random));
        return factor;
    }

    private static double[] normals(int count, IntToDoubleFunction deviation, Random random) {
        double[] values = new double[count];
        Arrays.setAll(values, k -> deviation.applyAsDouble(k) * random.nextGaussian());
        return values;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int c = 0; c < a.length; c++) {
            sum += a[c] * b[c];
        }
        return sum;
    }
}
