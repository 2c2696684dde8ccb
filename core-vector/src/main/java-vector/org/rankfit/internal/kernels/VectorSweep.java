package org.rankfit.internal.kernels;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.rankfit.spi.CellKernels;

/**
 * The sweep's loops on the Vector API. Each method is one short loop on one species: the compiler gives up on a long
 * one, whose vectors then become objects and run a hundred times slower.
 *
 * <p>A loop takes two vectors of lanes at a time, which is one cache line. Where only one is left, it takes that twice,
 * which saves compiling a second loop.
 */
final class VectorSweep implements CellKernels {
    /** A factor's row is a few times eight floats, so wider vectors would only work on padding. */
    private static final VectorSpecies<Float> SPECIES =
            VectorSpecies.of(float.class, VectorShape.forBitSize(VectorWidths.NARROW.vectorBitSize()));

    private static final int STEP = SPECIES.length();

    /** The entries of so many cells stay in the L1 cache while one pair of vectors after another is read. */
    private static final int BLOCK = 64;

    /** One vector of partial sums for each cell of a block. */
    private static final ThreadLocal<float[]> PARTIALS = ThreadLocal.withInitial(() -> new float[BLOCK * STEP]);

    /** Summing a vector's lanes takes longer than fetching it, so that is done apart, once for each cell. */
    @Override
    public void dots(float[] table, int width, int[] index, int from, int count, float[] x, float[] out) {
        float[] partials = PARTIALS.get();
        for (int done = 0; done < count; done += BLOCK) {
            int cells = Math.min(BLOCK, count - done);
            Arrays.fill(partials, 0, cells * STEP, 0);
            for (int lane = 0; lane < width; lane += 2 * STEP) {
                addProducts(table, width, lane, index, from + done, cells, x, partials);
            }
            sumLanes(partials, cells, out, done);
        }
    }

    @Override
    public void combine(float[] table, int width, int[] index, int from, int count, float[] weights, float[] out) {
        for (int lane = 0; lane < width; lane += 2 * STEP) {
            combineLanes(table, width, lane, index, from, count, weights, out);
        }
    }

    @Override
    public void moments(
            float[] table, int width, int[] index, int from, int count, float[] slopes, float[] weights, float[] out) {
        for (int lane = 0; lane < width; lane += 2 * STEP) {
            momentsOfLanes(table, width, lane, index, from, count, slopes, weights, out);
        }
    }

    private static void addProducts(
            float[] table, int width, int lane, int[] index, int from, int count, float[] x, float[] partials) {
        int next = Math.min(lane + STEP, width - STEP);
        FloatVector first = FloatVector.fromArray(SPECIES, x, lane);
        FloatVector second = FloatVector.fromArray(SPECIES, x, next).mul(Math.min(next - lane, 1));
        for (int k = 0; k < count; k++) {
            int entry = 2 * width * index[from + k];
            FloatVector sum = FloatVector.fromArray(SPECIES, partials, k * STEP);
            sum = FloatVector.fromArray(SPECIES, table, entry + lane).fma(first, sum);
            FloatVector.fromArray(SPECIES, table, entry + next).fma(second, sum).intoArray(partials, k * STEP);
        }
    }

    /** Lanes are added in a written order, because {@code reduceLanes} may change its order once compiled. */
    private static void sumLanes(float[] partials, int count, float[] out, int offset) {
        for (int k = 0; k < count; k++) {
            int at = k * STEP;
            float sum = (partials[at] + partials[at + 1]) + (partials[at + 2] + partials[at + 3]);
            out[offset + k] = STEP > 4
                    ? sum + ((partials[at + 4] + partials[at + 5]) + (partials[at + 6] + partials[at + 7]))
                    : sum;
        }
    }

    private static void combineLanes(
            float[] table, int width, int lane, int[] index, int from, int count, float[] weights, float[] out) {
        int next = Math.min(lane + STEP, width - STEP);
        FloatVector first = FloatVector.zero(SPECIES);
        FloatVector second = first;
        for (int k = 0; k < count; k++) {
            int entry = 2 * width * index[from + k];
            FloatVector weight = FloatVector.broadcast(SPECIES, weights[k]);
            first = FloatVector.fromArray(SPECIES, table, entry + lane).fma(weight, first);
            second = FloatVector.fromArray(SPECIES, table, entry + next).fma(weight, second);
        }
        first.intoArray(out, lane);
        second.intoArray(out, next);
    }

    private static void momentsOfLanes(
            float[] table,
            int width,
            int lane,
            int[] index,
            int from,
            int count,
            float[] slopes,
            float[] weights,
            float[] out) {
        int next = Math.min(lane + STEP, width - STEP);
        FloatVector pulls = FloatVector.zero(SPECIES);
        FloatVector squares = pulls;
        FloatVector variances = pulls;
        FloatVector nextPulls = pulls;
        FloatVector nextSquares = pulls;
        FloatVector nextVariances = pulls;
        for (int k = 0; k < count; k++) {
            int entry = 2 * width * index[from + k];
            FloatVector slope = FloatVector.broadcast(SPECIES, slopes[k]);
            FloatVector weight = FloatVector.broadcast(SPECIES, weights[k]);
            FloatVector mean = FloatVector.fromArray(SPECIES, table, entry + lane);
            pulls = mean.fma(slope, pulls);
            squares = mean.mul(mean).fma(weight, squares);
            variances =
                    FloatVector.fromArray(SPECIES, table, entry + width + lane).fma(weight, variances);
            mean = FloatVector.fromArray(SPECIES, table, entry + next);
            nextPulls = mean.fma(slope, nextPulls);
            nextSquares = mean.mul(mean).fma(weight, nextSquares);
            nextVariances =
                    FloatVector.fromArray(SPECIES, table, entry + width + next).fma(weight, nextVariances);
        }
        pulls.intoArray(out, lane);
        squares.intoArray(out, width + lane);
        variances.intoArray(out, 2 * width + lane);
        nextPulls.intoArray(out, next);
        nextSquares.intoArray(out, width + next);
        nextVariances.intoArray(out, 2 * width + next);
    }
}
