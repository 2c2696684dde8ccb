package org.rankfit.internal.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Adds each cell's weight·s sᵀ to the lower triangle of its block, for widths of 4, 8 and 12 in vectors of four lanes.
 *
 * <p>With a constant width the compiler unrolls the triangle and merges most of its bounds checks, which otherwise cost
 * more than the arithmetic.
 */
final class VectorSmallBlocks {

    private static final VectorSpecies<Double> QUAD = DoubleVector.SPECIES_256;

    private VectorSmallBlocks() {}

    static void four(
            int[] targets, int[] sources, double[] weights, int from, int to, double[] source, double[] blocks) {
        for (int cell = from; cell < to; cell++) {
            int block = targets[cell] * 4 * 4;
            int j = sources[cell] * 4;
            DoubleVector weight = DoubleVector.broadcast(QUAD, weights[cell]);
            DoubleVector part0 = DoubleVector.fromArray(QUAD, source, j).mul(weight);
            for (int row = 0; row < 4; row++) {
                int i = block + row * 4;
                DoubleVector entry = DoubleVector.broadcast(QUAD, source[j + row]);
                part0.fma(entry, DoubleVector.fromArray(QUAD, blocks, i)).intoArray(blocks, i);
            }
        }
    }

    static void eight(
            int[] targets, int[] sources, double[] weights, int from, int to, double[] source, double[] blocks) {
        for (int cell = from; cell < to; cell++) {
            int block = targets[cell] * 8 * 8;
            int j = sources[cell] * 8;
            DoubleVector weight = DoubleVector.broadcast(QUAD, weights[cell]);
            DoubleVector part0 = DoubleVector.fromArray(QUAD, source, j).mul(weight);
            DoubleVector part1 = DoubleVector.fromArray(QUAD, source, j + 4).mul(weight);
            for (int row = 0; row < 4; row++) {
                int i = block + row * 8;
                DoubleVector entry = DoubleVector.broadcast(QUAD, source[j + row]);
                part0.fma(entry, DoubleVector.fromArray(QUAD, blocks, i)).intoArray(blocks, i);
            }
            for (int row = 4; row < 8; row++) {
                int i = block + row * 8;
                DoubleVector entry = DoubleVector.broadcast(QUAD, source[j + row]);
                part0.fma(entry, DoubleVector.fromArray(QUAD, blocks, i)).intoArray(blocks, i);
                part1.fma(entry, DoubleVector.fromArray(QUAD, blocks, i + 4)).intoArray(blocks, i + 4);
            }
        }
    }

    static void twelve(
            int[] targets, int[] sources, double[] weights, int from, int to, double[] source, double[] blocks) {
        for (int cell = from; cell < to; cell++) {
            int block = targets[cell] * 12 * 12;
            int j = sources[cell] * 12;
            DoubleVector weight = DoubleVector.broadcast(QUAD, weights[cell]);
            DoubleVector part0 = DoubleVector.fromArray(QUAD, source, j).mul(weight);
            DoubleVector part1 = DoubleVector.fromArray(QUAD, source, j + 4).mul(weight);
            DoubleVector part2 = DoubleVector.fromArray(QUAD, source, j + 8).mul(weight);
            for (int row = 0; row < 4; row++) {
                int i = block + row * 12;
                DoubleVector entry = DoubleVector.broadcast(QUAD, source[j + row]);
                part0.fma(entry, DoubleVector.fromArray(QUAD, blocks, i)).intoArray(blocks, i);
            }
            for (int row = 4; row < 8; row++) {
                int i = block + row * 12;
                DoubleVector entry = DoubleVector.broadcast(QUAD, source[j + row]);
                part0.fma(entry, DoubleVector.fromArray(QUAD, blocks, i)).intoArray(blocks, i);
                part1.fma(entry, DoubleVector.fromArray(QUAD, blocks, i + 4)).intoArray(blocks, i + 4);
            }
            for (int row = 8; row < 12; row++) {
                int i = block + row * 12;
                DoubleVector entry = DoubleVector.broadcast(QUAD, source[j + row]);
                part0.fma(entry, DoubleVector.fromArray(QUAD, blocks, i)).intoArray(blocks, i);
                part1.fma(entry, DoubleVector.fromArray(QUAD, blocks, i + 4)).intoArray(blocks, i + 4);
                part2.fma(entry, DoubleVector.fromArray(QUAD, blocks, i + 8)).intoArray(blocks, i + 8);
            }
        }
    }
}
