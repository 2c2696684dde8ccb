package org.rankfit.internal.kernels;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.rankfit.spi.CellKernels;

/**
 * The sweep's loops on the Vector API. Each method is one short loop on one species: the compiler gives up on a long
 * one, whose vectors then become objects and run a hundred times slower.
 */
final class VectorSweep implements CellKernels {
    /** A factor's row is a few times eight floats, so wider vectors would only work on padding. */
    private static final VectorSpecies<Float> SPECIES =
            VectorSpecies.of(float.class, VectorShape.forBitSize(VectorWidths.NARROW.vectorBitSize()));

    private static final int STEP = SPECIES.length();

    @Override
    public void dots(float[] table, int width, int[] index, int from, int count, float[] x, float[] out) {
        int lane = 0;
        for (; lane + 2 * STEP <= width; lane += 2 * STEP) {
            addDots(table, 2 * width, lane, lane + STEP, index, from, count, x, 1, out);
        }
        if (lane < width) {
            // One vector is left. Taking it twice at half its weight saves compiling a second loop.
            addDots(table, 2 * width, lane, lane, index, from, count, x, 0.5f, out);
        }
    }

    @Override
    public void combine(float[] table, int width, int[] index, int from, int count, float[] weights, float[] out) {
        for (int lane = 0; lane < width; lane += 2 * STEP) {
            combineLanes(table, 2 * width, lane, Math.min(lane + STEP, width - STEP), index, from, count, weights, out);
        }
    }

    @Override
    public void moments(
            float[] table, int width, int[] index, int from, int count, float[] slopes, float[] weights, float[] out) {
        for (int lane = 0; lane < width; lane += STEP) {
            momentsOfLanes(table, width, lane, index, from, count, slopes, weights, out);
        }
    }

    /** Lanes are added in a written order, because {@code reduceLanes} may change its order once compiled. */
    private static void addDots(
            float[] table,
            int stride,
            int first,
            int second,
            int[] index,
            int from,
            int count,
            float[] x,
            float share,
            float[] out) {
        FloatVector ofFirst = FloatVector.fromArray(SPECIES, x, first);
        FloatVector ofSecond = FloatVector.fromArray(SPECIES, x, second);
        for (int k = 0; k < count; k++) {
            int entry = stride * index[from + k];
            FloatVector products = FloatVector.fromArray(SPECIES, table, entry + first)
                    .fma(
                            ofFirst,
                            FloatVector.fromArray(SPECIES, table, entry + second)
                                    .mul(ofSecond));
            float sum = (products.lane(0) + products.lane(1)) + (products.lane(2) + products.lane(3));
            if (STEP > 4) {
                sum += (products.lane(4) + products.lane(5)) + (products.lane(6) + products.lane(7));
            }
            out[k] = share * sum + (first == 0 ? 0 : out[k]);
        }
    }

    private static void combineLanes(
            float[] table,
            int stride,
            int first,
            int second,
            int[] index,
            int from,
            int count,
            float[] weights,
            float[] out) {
        FloatVector ofFirst = FloatVector.zero(SPECIES);
        FloatVector ofSecond = ofFirst;
        for (int k = 0; k < count; k++) {
            int entry = stride * index[from + k];
            FloatVector weight = FloatVector.broadcast(SPECIES, weights[k]);
            ofFirst = FloatVector.fromArray(SPECIES, table, entry + first).fma(weight, ofFirst);
            ofSecond = FloatVector.fromArray(SPECIES, table, entry + second).fma(weight, ofSecond);
        }
        ofFirst.intoArray(out, first);
        ofSecond.intoArray(out, second);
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
        FloatVector pulls = FloatVector.zero(SPECIES);
        FloatVector squares = pulls;
        FloatVector variances = pulls;
        for (int k = 0; k < count; k++) {
            int entry = 2 * width * index[from + k] + lane;
            FloatVector mean = FloatVector.fromArray(SPECIES, table, entry);
            FloatVector weight = FloatVector.broadcast(SPECIES, weights[k]);
            pulls = mean.fma(FloatVector.broadcast(SPECIES, slopes[k]), pulls);
            squares = mean.mul(mean).fma(weight, squares);
            variances = FloatVector.fromArray(SPECIES, table, entry + width).fma(weight, variances);
        }
        pulls.intoArray(out, lane);
        squares.intoArray(out, width + lane);
        variances.intoArray(out, 2 * width + lane);
    }
}
