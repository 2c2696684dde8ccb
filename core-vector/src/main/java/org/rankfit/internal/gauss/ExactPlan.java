package org.rankfit.internal.gauss;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Finite;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.spi.Kernels;

/**
 * Gauss transforms over every pair, each visited once.
 *
 * <p>The points are sorted, and their rows are dealt out in strips to a few parts. A pair adds to the sums of both its
 * points, so each part has sums of its own, and these are added in order.
 *
 * <p>The first transform keeps as many exponentials as fit in a capped cache, for the transforms to come.
 */
final class ExactPlan implements GaussPlan {

    /** The points, charges and two sums of so many columns fill half of a level 1 cache. */
    private static final int TILE = 512;

    /** Stored exponentials stream from memory faster in long rows. Such a tile and a strip fit in a level 2 cache. */
    private static final int STORED_TILE = 4096;

    /** Rows whose exponentials are summed straight after they are computed, while still in a near cache. */
    private static final int STRIP = 4;

    /** Rows in one call of a backend that needs no stored exponentials: enough to pay for a native call. */
    private static final int TALL_STRIP = 64;

    /** 64 MiB hold every pair of 4,096 points. A small heap gives up no more than an eighth of itself. */
    private static final long MAX_CACHED_PAIRS =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 8) / Double.BYTES;

    /** A part is worth its sums, and a thread, from so many rows on. */
    private static final int MIN_PART = 256;

    private static final int MAX_PARTS = 32;

    /** One logarithm serves all the sums whose product stays below this. */
    private static final double LARGE_PRODUCT = 1e100;

    private static final double[] NONE = {};

    private final IntConsumer partTask = this::sumInTurn;
    private final CompensatedSum logSum = new CompensatedSum();
    private final SortedIndices order = new SortedIndices();

    private Kernels kernels = new ScalarKernels();
    private double scale;
    private int parts;
    private boolean withCurves;
    private boolean cacheFilled;
    private boolean backwards;
    private double[][] caches = {};
    private double[][] strips = {};

    // In ascending order of the points. The first part's sums end up as the totals.
    private double[] points = {};
    private double[] charges = {};
    private double[][] values = {};
    private double[][] slopes = {};
    private double[][] curves = {};

    @Override
    public void setPoints(Machine machine, double[] newPoints, double bandwidth) {
        Finite.require("residuals", newPoints);
        int size = newPoints.length;
        if (points.length != size) {
            parts = Math.max(1, Math.min(size / MIN_PART, MAX_PARTS));
            points = new double[size];
            charges = new double[size];
            values = new double[parts][size];
            slopes = new double[parts][size];
            curves = new double[parts][size];
            allocateCaches(machine.kernels().readsGaussPairs() ? MAX_CACHED_PAIRS : 0);
        }
        order.clear();
        for (int i = 0; i < size; i++) {
            order.add(i, newPoints[i]);
        }
        order.sort();
        for (int rank = 0; rank < size; rank++) {
            points[rank] = order.value(rank);
        }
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
        for (int rank = 0; rank < points.length; rank++) {
            charges[rank] = newCharges == null ? 1 : newCharges[order.index(rank)];
        }
        sum(machine, curvesOut != null);
        unsort(values[0], valuesOut);
        unsort(slopes[0], slopesOut);
        unsort(curves[0], curvesOut);
    }

    /** With S = G[1] and w = 1/(S + floor), the gradient is −(w·S′ + G′[w])/h. */
    @Override
    public double logDensity(Machine machine, double floor, double factor, double @Nullable [] gradient) {
        int size = points.length;
        transform(machine, null, null, gradient, null);
        logSum.reset();
        double product = 1;
        for (int rank = 0; rank < size; rank++) {
            charges[rank] = 1 / (values[0][rank] + floor);
            product *= values[0][rank] + floor;
            if (product > LARGE_PRODUCT || rank == size - 1) {
                logSum.add(StrictMath.log(product));
                product = 1;
            }
        }
        if (gradient != null) {
            sum(machine, false);
            for (int rank = 0; rank < size; rank++) {
                int i = order.index(rank);
                gradient[i] = -(charges[rank] * gradient[i] + slopes[0][rank]) * factor * scale;
            }
        }
        return -factor * logSum.value();
    }

    @Override
    public void curvature(Machine machine, double floor, double[] out) {
        Arrays.fill(charges, 1);
        sum(machine, true);
        for (int rank = 0; rank < points.length; rank++) {
            double weight = 1 / (values[0][rank] + floor);
            double pull = weight * slopes[0][rank];
            out[order.index(rank)] = pull * pull - weight * (curves[0][rank] + 4);
            charges[rank] = weight;
        }
        sum(machine, true);
        for (int rank = 0; rank < points.length; rank++) {
            int i = order.index(rank);
            out[i] = (out[i] - curves[0][rank]) * scale * scale;
        }
    }

    private void sum(Machine machine, boolean curvesWanted) {
        int size = points.length;
        kernels = machine.kernels();
        withCurves = curvesWanted;
        backwards = !backwards;
        machine.workers().run(parts, partTask);
        cacheFilled = true;
        // A point's own charge counts with k(0) = 1, k′(0) = 0 and k″(0) = −2.
        for (int rank = 0; rank < size; rank++) {
            values[0][rank] += charges[rank];
            curves[0][rank] -= 2 * charges[rank];
        }
        for (int part = 1; part < parts; part++) {
            kernels.axpy(1, values[part], 0, values[0], 0, size);
            kernels.axpy(1, slopes[part], 0, slopes[0], 0, size);
            kernels.axpy(1, curves[part], 0, curves[0], 0, withCurves ? size : 0);
        }
    }

    /** Each pass starts with the parts that the last one left in the processor's cache. */
    private void sumInTurn(int turn) {
        sumPart(backwards ? parts - 1 - turn : turn);
    }

    private void sumPart(int part) {
        int size = points.length;
        double[] partCurves = withCurves ? curves[part] : NONE;
        Arrays.fill(values[part], 0);
        Arrays.fill(slopes[part], 0);
        Arrays.fill(partCurves, 0);
        boolean stored = kernels.readsGaussPairs();
        int strip = stored ? STRIP : TALL_STRIP;
        int tile = stored ? STORED_TILE : TILE;
        int used = 0;
        for (int colFrom = 0; colFrom < size; colFrom += tile) {
            int colTo = Math.min(colFrom + tile, size);
            for (int from = part * strip; from < colTo - 1; from += parts * strip) {
                int to = Math.min(from + strip, colTo - 1);
                int count = pairCount(from, to, colFrom, colTo);
                boolean cached = count <= caches[part].length - used;
                double[] pairs = cached ? caches[part] : strips[part];
                int offset = cached ? used : 0;
                if (stored && !(cached && cacheFilled)) {
                    kernels.gaussPairs(points, scale, from, to, colFrom, colTo, pairs, offset);
                }
                kernels.gaussSums(
                        points,
                        scale,
                        from,
                        to,
                        colFrom,
                        colTo,
                        pairs,
                        offset,
                        charges,
                        values[part],
                        slopes[part],
                        partCurves);
                used += cached ? count : 0;
            }
        }
    }

    /** Each part caches the same share of its pairs. */
    private void allocateCaches(long capacity) {
        int size = points.length;
        double share = Math.min(1, capacity / (size * (size - 1.0) / 2));
        caches = new double[parts][];
        strips = new double[parts][STRIP * Math.min(STORED_TILE, size)];
        for (int part = 0; part < parts; part++) {
            long count = 0;
            for (int from = part * STRIP; from < size; from += parts * STRIP) {
                count += pairCount(from, Math.min(from + STRIP, size), 0, size);
            }
            caches[part] = new double[(int) (share * count)];
        }
    }

    private static int pairCount(int rowFrom, int rowTo, int colFrom, int colTo) {
        int count = 0;
        for (int row = rowFrom; row < rowTo; row++) {
            count += colTo - Math.max(colFrom, row + 1);
        }
        return count;
    }

    private void unsort(double[] sorted, double @Nullable [] out) {
        for (int rank = 0; out != null && rank < sorted.length; rank++) {
            out[order.index(rank)] = sorted[rank];
        }
    }
}
