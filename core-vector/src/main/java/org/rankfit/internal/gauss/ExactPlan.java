package org.rankfit.internal.gauss;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.spi.Kernels;

/**
 * Gauss transforms over every pair, each visited once.
 *
 * <p>The points are cut into blocks, and a tile of two blocks adds to the sums of both. Round r takes the tiles whose
 * block numbers add up to r, modulo the number of blocks. These share no block, so threads need no sums of their own.
 *
 * <p>The first transform keeps the exponentials of as many rows as fit in a capped cache, for the transforms to come.
 */
final class ExactPlan implements GaussPlan {

    /** The points, charges and two sums of so many columns fill half of a level 1 cache. */
    private static final int BLOCK = 512;

    /** Rows whose exponentials are summed straight after they are computed, while still in the level 1 cache. */
    private static final int STRIP = 2;

    /** 64 MiB hold every pair of 4,096 points. A small heap gives up no more than an eighth of itself. */
    private static final long MAX_CACHED_PAIRS =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 8) / Double.BYTES;

    /** One logarithm serves all the sums whose product stays below this. */
    private static final double LARGE_PRODUCT = 1e100;

    private static final double[] NONE = {};

    private final IntConsumer tileTask = this::addTile;
    private final CompensatedSum logSum = new CompensatedSum();

    private Kernels kernels = new ScalarKernels();
    private double scale;
    private int blocks;
    private int round;
    private int cachedBlocks;
    private boolean cacheFilled;
    private double[] cache = {};
    private double[] strips = {};
    private double[] points = {};
    private double[] charges = {};
    private double[] values = {};
    private double[] slopes = {};
    private double[] weights = {};
    private double[] curves = NONE;

    @Override
    public void setPoints(Machine machine, double[] newPoints, double bandwidth) {
        Points.requireFinite(newPoints, "residuals");
        int size = newPoints.length;
        if (points.length != size) {
            points = new double[size];
            charges = new double[size];
            values = new double[size];
            slopes = new double[size];
            weights = new double[size];
            blocks = (size - 1) / BLOCK + 1;
            allocateCache();
        }
        System.arraycopy(newPoints, 0, points, 0, size);
        scale = 1 / bandwidth;
        cacheFilled = false;
    }

    @Override
    public void transform(
            Machine machine,
            double @Nullable [] newCharges,
            double @Nullable [] valuesOut,
            double @Nullable [] slopesOut,
            double @Nullable [] curvesOut) {
        int size = points.length;
        if (newCharges == null) {
            Arrays.fill(charges, 1);
        } else {
            System.arraycopy(newCharges, 0, charges, 0, size);
        }
        // A point's own charge counts with k(0) = 1, k′(0) = 0 and k″(0) = −2.
        System.arraycopy(charges, 0, values, 0, size);
        Arrays.fill(slopes, 0);
        if (curvesOut != null) {
            for (int i = 0; i < size; i++) {
                curvesOut[i] = -2 * charges[i];
            }
        }
        kernels = machine.kernels();
        curves = curvesOut == null ? NONE : curvesOut;
        for (round = 0; round < blocks; round++) {
            machine.workers().run(blocks, tileTask);
        }
        cacheFilled = true;
        if (valuesOut != null) {
            System.arraycopy(values, 0, valuesOut, 0, size);
        }
        if (slopesOut != null) {
            System.arraycopy(slopes, 0, slopesOut, 0, size);
        }
    }

    /** With S = G[1] and w = 1/(S + floor), the gradient is −(w·S′ + G′[w])/h. */
    @Override
    public double logDensity(Machine machine, double floor, double factor, double @Nullable [] gradient) {
        int size = points.length;
        transform(machine, null, null, gradient, null);
        logSum.reset();
        double product = 1;
        for (int i = 0; i < size; i++) {
            weights[i] = 1 / (values[i] + floor);
            product *= values[i] + floor;
            if (product > LARGE_PRODUCT || i == size - 1) {
                logSum.add(StrictMath.log(product));
                product = 1;
            }
        }
        if (gradient != null) {
            transform(machine, weights, null, null, null);
            for (int i = 0; i < size; i++) {
                gradient[i] = -(weights[i] * gradient[i] + slopes[i]) * factor * scale;
            }
        }
        return -factor * logSum.value();
    }

    private void allocateCache() {
        cachedBlocks = 0;
        while (cachedBlocks < blocks && pairsBefore(start(cachedBlocks + 1), points.length) <= MAX_CACHED_PAIRS) {
            cachedBlocks++;
        }
        cache = new double[(int) pairsBefore(start(cachedBlocks), points.length)];
        strips = new double[(blocks - cachedBlocks) * STRIP * BLOCK];
    }

    private void addTile(int rowBlock) {
        int colBlock = Math.floorMod(round - rowBlock, blocks);
        if (rowBlock > colBlock) {
            return;
        }
        int rowFrom = start(rowBlock);
        int colFrom = start(colBlock);
        int colTo = start(colBlock + 1);
        int rowTo = Math.min(start(rowBlock + 1), colTo - 1);
        boolean cached = rowBlock < cachedBlocks;
        double[] pairs = cached ? cache : strips;
        // A row block's tiles follow one another in the cache, from the diagonal on.
        long before = rowBlock == colBlock ? 0 : pairsBefore(BLOCK, colFrom - rowFrom);
        int offset = cached
                ? (int) (pairsBefore(rowFrom, points.length) + before)
                : (rowBlock - cachedBlocks) * STRIP * BLOCK;
        for (int from = rowFrom; from < rowTo; from += STRIP) {
            int to = Math.min(from + STRIP, rowTo);
            if (!cached || !cacheFilled) {
                kernels.gaussPairs(points, scale, from, to, colFrom, colTo, pairs, offset);
            }
            kernels.gaussSums(points, scale, from, to, colFrom, colTo, pairs, offset, charges, values, slopes, curves);
            for (int row = from; cached && row < to; row++) {
                offset += colTo - Math.max(colFrom, row + 1);
            }
        }
    }

    /** Returns the number of pairs i &lt; j &lt; size with i below {@code rows}. */
    private static long pairsBefore(long rows, long size) {
        return rows * size - rows * (rows + 1) / 2;
    }

    private int start(int block) {
        return (int) Math.min((long) block * BLOCK, points.length);
    }
}
