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
 */
final class ExactPlan implements GaussPlan {

    /** The points, charges and two sums of so many columns fill half of a level 1 cache. */
    private static final int BLOCK = 512;

    private static final double[] NONE = {};

    private final IntConsumer tileTask = this::addTile;
    private final CompensatedSum logSum = new CompensatedSum();

    private Kernels kernels = new ScalarKernels();
    private double scale;
    private int blocks;
    private int round;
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
        }
        System.arraycopy(newPoints, 0, points, 0, size);
        scale = 1 / bandwidth;
        blocks = (size - 1) / BLOCK + 1;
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
        for (int i = 0; i < size; i++) {
            values[i] += floor;
            weights[i] = 1 / values[i];
        }
        machine.kernels().log(values, values, 0, size);
        CompensatedSum total = logSum.reset();
        for (double log : values) {
            total.add(-log);
        }
        if (gradient != null) {
            transform(machine, weights, null, null, null);
            for (int i = 0; i < size; i++) {
                gradient[i] = -(weights[i] * gradient[i] + slopes[i]) * factor * scale;
            }
        }
        return factor * total.value();
    }

    private void addTile(int rowBlock) {
        int colBlock = Math.floorMod(round - rowBlock, blocks);
        if (rowBlock <= colBlock) {
            kernels.gaussSums(
                    points,
                    charges,
                    scale,
                    start(rowBlock),
                    start(rowBlock + 1),
                    start(colBlock),
                    start(colBlock + 1),
                    values,
                    slopes,
                    curves);
        }
    }

    private int start(int block) {
        return (int) Math.min((long) block * BLOCK, points.length);
    }
}
