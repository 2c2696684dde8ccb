package org.rankfit.internal.kernels;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.rankfit.spi.CellKernels.Table;

/**
 * The sweep's loops on the Vector API. Each method is one short loop on one species: the compiler gives up on a long
 * one, whose vectors then become objects and run a hundred times slower.
 *
 * <p>A loop takes two vectors of lanes at a time, which is one cache line. Where only one is left, it takes that twice,
 * which saves compiling a second loop.
 */
final class VectorSweep {
    /** A factor's row is a few times eight floats, so wider vectors would only work on padding. */
    private static final VectorSpecies<Float> SPECIES =
            VectorSpecies.of(float.class, VectorShape.forBitSize(VectorWidths.NARROW.vectorBitSize()));

    private static final int STEP = SPECIES.length();

    /** The entries of so many cells stay in the L1 cache while one pair of vectors after another is read. */
    private static final int BLOCK = 64;

    /** One vector of partial sums for each cell of a block. */
    private static final ThreadLocal<float[]> PARTIALS = ThreadLocal.withInitial(() -> new float[BLOCK * STEP]);

    private VectorSweep() {}

    /** Summing a vector's lanes takes longer than fetching it, so that is done apart, once for each cell. */
    static void dots(Table table, int lines, int[] start, int[] index, float[] x, float[] out) {
        float[] partials = PARTIALS.get();
        for (int line = 0; line < lines; line++) {
            for (int from = start[line]; from < start[line + 1]; from += BLOCK) {
                int count = Math.min(BLOCK, start[line + 1] - from);
                Arrays.fill(partials, 0, count * STEP, 0);
                for (int lane = 0; lane < table.width(); lane += 2 * STEP) {
                    addProducts(table, lane, index, from, count, x, line * table.width(), partials);
                }
                sumLanes(partials, count, out, from);
            }
        }
    }

    static void combine(Table table, int lines, int[] start, int[] index, float[] weights, float[] out) {
        for (int line = 0; line < lines; line++) {
            for (int lane = 0; lane < table.width(); lane += 2 * STEP) {
                combineLanes(table, lane, index, start[line], start[line + 1], weights, out, line * table.width());
            }
        }
    }

    static void moments(
            Table table, int lines, int[] start, int[] index, float[] slopes, float[] weights, float[] out) {
        for (int line = 0; line < lines; line++) {
            for (int lane = 0; lane < table.width(); lane += 2 * STEP) {
                momentsOfLanes(
                        table,
                        lane,
                        index,
                        start[line],
                        start[line + 1],
                        slopes,
                        weights,
                        out,
                        3 * line * table.width());
            }
        }
    }

    private static void addProducts(
            Table table, int lane, int[] index, int from, int count, float[] x, int at, float[] partials) {
        float[] values = table.values();
        int next = Math.min(lane + STEP, table.width() - STEP);
        FloatVector first = FloatVector.fromArray(SPECIES, x, at + lane);
        FloatVector second = FloatVector.fromArray(SPECIES, x, at + next).mul(Math.min(next - lane, 1));
        int offset = table.offset();
        int stride = 2 * table.width();
        for (int k = 0; k < count; k++) {
            int entry = offset + stride * index[from + k];
            FloatVector sum = FloatVector.fromArray(SPECIES, partials, k * STEP);
            sum = FloatVector.fromArray(SPECIES, values, entry + lane).fma(first, sum);
            FloatVector.fromArray(SPECIES, values, entry + next)
                    .fma(second, sum)
                    .intoArray(partials, k * STEP);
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
            Table table, int lane, int[] index, int from, int to, float[] weights, float[] out, int at) {
        float[] values = table.values();
        int offset = table.offset();
        int width = table.width();
        int next = Math.min(lane + STEP, width - STEP);
        FloatVector first = FloatVector.zero(SPECIES);
        FloatVector second = first;
        for (int k = from; k < to; k++) {
            int entry = offset + 2 * width * index[k];
            FloatVector weight = FloatVector.broadcast(SPECIES, weights[k]);
            first = FloatVector.fromArray(SPECIES, values, entry + lane).fma(weight, first);
            second = FloatVector.fromArray(SPECIES, values, entry + next).fma(weight, second);
        }
        first.intoArray(out, at + lane);
        second.intoArray(out, at + next);
    }

    private static void momentsOfLanes(
            Table table,
            int lane,
            int[] index,
            int from,
            int to,
            float[] slopes,
            float[] weights,
            float[] out,
            int at) {
        float[] values = table.values();
        int offset = table.offset();
        int width = table.width();
        int next = Math.min(lane + STEP, width - STEP);
        FloatVector pulls = FloatVector.zero(SPECIES);
        FloatVector squares = pulls;
        FloatVector variances = pulls;
        FloatVector nextPulls = pulls;
        FloatVector nextSquares = pulls;
        FloatVector nextVariances = pulls;
        for (int k = from; k < to; k++) {
            int entry = offset + 2 * width * index[k];
            FloatVector slope = FloatVector.broadcast(SPECIES, slopes[k]);
            FloatVector weight = FloatVector.broadcast(SPECIES, weights[k]);
            FloatVector mean = FloatVector.fromArray(SPECIES, values, entry + lane);
            pulls = mean.fma(slope, pulls);
            squares = mean.mul(mean).fma(weight, squares);
            variances =
                    FloatVector.fromArray(SPECIES, values, entry + width + lane).fma(weight, variances);
            mean = FloatVector.fromArray(SPECIES, values, entry + next);
            nextPulls = mean.fma(slope, nextPulls);
            nextSquares = mean.mul(mean).fma(weight, nextSquares);
            nextVariances =
                    FloatVector.fromArray(SPECIES, values, entry + width + next).fma(weight, nextVariances);
        }
        pulls.intoArray(out, at + lane);
        squares.intoArray(out, at + width + lane);
        variances.intoArray(out, at + 2 * width + lane);
        nextPulls.intoArray(out, at + next);
        nextSquares.intoArray(out, at + width + next);
        nextVariances.intoArray(out, at + 2 * width + next);
    }
}
