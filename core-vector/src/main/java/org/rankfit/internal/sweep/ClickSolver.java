package org.rankfit.internal.sweep;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.spi.CellKernels;

/**
 * Preconditioned conjugate gradients on the system of one line of a {@link ClickSweep}. Each round {@linkplain #gather
 * gathers} sums over the line's clicks, which add, and then {@linkplain #advance advances}. Each thread has its own.
 */
final class ClickSolver {
    /** The gradient, and two steps. Each line starts from its last solution, so a third gains less than it costs. */
    static final int ROUNDS = 3;

    /** Entries below this change no score. */
    private static final float NEGLIGIBLE = 1e-9f;

    /**
     * What weighs a side's cells.
     *
     * @param weight e at a confidence of 1
     * @param ridge a line's ridge over its summed weight
     * @param others how many lines the other side has
     */
    record Terms(float weight, double ridge, long others) implements Serializable {}

    private final CellKernels kernels;
    private final Terms terms;
    private final Factor factor;
    private final int padded;
    private final float[] gram;
    private final float[] x;
    private final float[] prior;
    private final float[] residual;
    private final float[] inverse;
    private final float[] direction;
    private float ridge;

    /** The residual's preconditioned square. */
    private float size;

    /** What a round has gathered: vectors, and one number. */
    private final float[] sums;

    private float total;

    /** One side's clicks, and the other's factor as {@link CellKernels} reads it, with room for the longest line. */
    @SuppressWarnings("ArrayRecordComponent")
    record Clicks(
            Shard shard, float[] confidences, CellKernels.Table table, Block block, float[] extras, float[] along) {}

    ClickSolver(Factor factor, Terms terms, double[] eigenvalues, CellKernels kernels) {
        this.kernels = kernels;
        this.terms = terms;
        this.factor = factor;
        padded = DiagonalBeliefs.padded(factor.rank());
        gram = new float[padded];
        x = new float[padded];
        prior = new float[padded];
        residual = new float[padded];
        inverse = new float[padded];
        direction = new float[padded];
        sums = new float[3 * padded];
        for (int c = 0; c < factor.rank(); c++) {
            gram[c] = (float) Math.max(eigenvalues[c], 0);
        }
    }

    static void narrow(Factor factor, int line, float[] out, int offset) {
        double[] values = factor.values();
        for (int c = 0, at = factor.start(line); c < factor.rank(); c++) {
            out[offset + c] = (float) values[at + c];
        }
    }

    /** Takes all the rounds of a line whose clicks are all here. */
    void solve(int line, Clicks clicks, @Nullable Factor expected) {
        narrow(factor, line, x, 0);
        if (expected != null) {
            narrow(expected, line, prior, 0);
        }
        weigh(line, clicks);
        for (int round = 0; round < ROUNDS; round++) {
            gather(round, clicks);
            advance(round);
        }
        store(line);
    }

    /** Returns how many sums a line has in a round. */
    int width(int round) {
        return (ROUNDS - 1 - round) * padded + 1;
    }

    /** Returns how many numbers a line keeps between rounds. */
    int memory() {
        return 3 * padded + 2;
    }

    /** Writes what some of a line's clicks add to a round's sums. */
    void give(int round, int line, Clicks clicks, float[] memory, float[] out) {
        recall(round, line, memory);
        weigh(line, clicks);
        gather(round, clicks);
        int width = width(round);
        System.arraycopy(sums, 0, out, line * width + 1, width - 1);
        out[line * width] = total;
    }

    /** Takes a round of a line, given the sums of all its clicks. */
    void take(int round, int line, float[] totals, float[] memory) {
        recall(round, line, memory);
        int width = width(round);
        System.arraycopy(totals, line * width + 1, sums, 0, width - 1);
        total = totals[line * width];
        advance(round);
        store(line);
        int at = line * memory();
        memory[at] = ridge;
        memory[at + 1] = size;
        System.arraycopy(residual, 0, memory, at + 2, padded);
        System.arraycopy(inverse, 0, memory, at + 2 + padded, padded);
        System.arraycopy(direction, 0, memory, at + 2 + 2 * padded, padded);
    }

    private void recall(int round, int line, float[] memory) {
        narrow(factor, line, x, 0);
        if (round > 0) {
            int at = line * memory();
            ridge = memory[at];
            size = memory[at + 1];
            System.arraycopy(memory, at + 2, residual, 0, padded);
            System.arraycopy(memory, at + 2 + padded, inverse, 0, padded);
            System.arraycopy(memory, at + 2 + 2 * padded, direction, 0, padded);
        }
    }

    private void store(int line) {
        for (int c = 0; c < factor.rank(); c++) {
            // A component that the ridge removes would sink to subnormal numbers, which are slow.
            factor.set(line, c, Math.abs(x[c]) < NEGLIGIBLE ? 0 : x[c]);
        }
    }

    /** Takes a line's clicks, and sets each one's e. */
    private void weigh(int line, Clicks clicks) {
        clicks.block.take(clicks.shard, line, line + 1);
        for (int k = 0, from = clicks.shard.start()[line]; k < clicks.shard.count(line); k++) {
            clicks.extras[k] = terms.weight * clicks.confidences[from + k];
        }
    }

    /** First the gradient, the diagonal and Σ e. Then the curvature along the direction, and the product with it. */
    private void gather(int round, Clicks clicks) {
        int[] start = clicks.block.start;
        int[] other = clicks.block.other;
        int count = clicks.block.size();
        float[] extras = clicks.extras;
        float[] along = clicks.along;
        kernels.dots(clicks.table, 1, start, other, round == 0 ? x : direction, along);
        if (round == 0) {
            double weights = 0;
            for (int k = 0; k < count; k++) {
                along[k] = 1 + extras[k] * (1 - along[k]);
                weights += extras[k];
            }
            total = (float) weights;
            kernels.moments(clicks.table, 1, start, other, along, extras, sums);
            return;
        }
        float curvature = 0;
        for (int k = 0; k < count; k++) {
            float product = along[k];
            along[k] = extras[k] * product;
            curvature += along[k] * product;
        }
        total = curvature;
        if (round < ROUNDS - 1) {
            kernels.combine(clicks.table, 1, start, other, along, sums);
        }
    }

    private void advance(int round) {
        if (round == 0) {
            begin();
        } else if (size > Float.MIN_NORMAL) {
            float curvature = total + Float.MIN_NORMAL;
            for (int c = 0; c < padded; c++) {
                curvature += (gram[c] + ridge) * direction[c] * direction[c];
            }
            float length = size / curvature;
            for (int c = 0; c < padded; c++) {
                x[c] += length * direction[c];
            }
            if (round < ROUNDS - 1) {
                redirect(length);
            }
        }
    }

    private void begin() {
        ridge = (float) (terms.ridge * (terms.others + (double) total));
        float square = 0;
        for (int c = 0; c < padded; c++) {
            residual[c] = sums[c] - gram[c] * x[c] - ridge * (x[c] - prior[c]);
            inverse[c] = 1 / (sums[padded + c] + gram[c] + ridge);
            direction[c] = residual[c] * inverse[c];
            square += residual[c] * direction[c];
        }
        size = square;
    }

    private void redirect(float length) {
        float square = 0;
        for (int c = 0; c < padded; c++) {
            residual[c] -= length * (sums[c] + (gram[c] + ridge) * direction[c]);
            square += residual[c] * residual[c] * inverse[c];
        }
        float kept = square / size;
        for (int c = 0; c < padded; c++) {
            direction[c] = residual[c] * inverse[c] + kept * direction[c];
        }
        size = square;
    }
}
