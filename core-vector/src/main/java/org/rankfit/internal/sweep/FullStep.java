package org.rankfit.internal.sweep;

import java.util.Arrays;
import org.rankfit.internal.algebra.Blocks;

/**
 * The update of {@link FullBeliefs}. With the prior N(μ, P⁻¹) and A = Σ w·E[v vᵀ], a line's covariance is (P + A)⁻¹, and
 * one Newton step is exact. To the kernels, a packed triangle is a row like any other.
 */
final class FullStep implements Beliefs.LineSolver {
    /** A cell's own measurement explains at most this share of the belief in it. */
    private static final double HIGHEST_LEVERAGE = 1 - 1e-6;

    private final FullBeliefs own;
    private final FullBeliefs other;
    private final int width;
    private final int triangle;

    /** For each cell: a row on this side, one on the other, and a number. */
    private final int[] here;

    private final int[] there;
    private final double[] numbers;

    /** For each line of a block: A and later its covariance, both packed, and its pull. */
    private final double[] packed;

    private final double[] pulls;
    private final double[] expected;
    private final Blocks square;

    FullStep(FullBeliefs own, FullBeliefs other, int capacity) {
        this.own = own;
        this.other = other;
        width = own.width;
        triangle = own.triangle;
        here = new int[capacity];
        there = new int[capacity];
        numbers = new double[capacity];
        int lines = Math.min(Block.MOST_LINES, own.lines());
        packed = new double[lines * triangle];
        pulls = new double[lines * own.padded];
        expected = new double[width];
        square = new Blocks(new double[width * width], 1, width, width);
    }

    @Override
    public void entries(Block block, float[] entries) {
        findEntries(block);
        for (int k = 0; k < block.size(); k++) {
            entries[k] = (float) numbers[k];
        }
    }

    @Override
    public void doubts(Block rows, float[] out) {
        for (int l = 0; l < rows.lines; l++) {
            for (int k = rows.start[l], at = rows.position[l]; k < rows.start[l + 1]; k++, at++) {
                out[k] = own.doubts[at] + other.doubts[at];
            }
        }
    }

    @Override
    public void update(Block block, float[] precisions, float[] slopes, FactorPrior prior, float stride) {
        int size = block.size();
        findEntries(block);
        for (int l = 0; l < block.lines; l++) {
            Arrays.fill(here, block.start[l], block.start[l + 1], l);
        }
        toPulls(precisions, slopes, size);
        Arrays.fill(pulls, 0);
        own.kernels.sparseTimesDense(here, block.other, numbers, 0, size, other.means, own.padded, pulls);

        widen(precisions, size);
        pickProducts(block.other, 1, size);
        Arrays.fill(packed, 0, block.lines * triangle, 0);
        own.kernels.sparseTimesDense(here, there, numbers, 0, size, other.products, triangle, packed);
        for (int l = 0; l < block.lines; l++) {
            prior.mean(block.line[l], expected);
            solve(l, block.line[l], prior.precisions());
        }

        pickProducts(block.other, 0, size);
        own.kernels.sampledDots(here, there, 0, size, packed, other.products, triangle, numbers);
        for (int l = 0; l < block.lines; l++) {
            setDoubts(block.start[l], block.start[l + 1], block.position[l], precisions);
        }
    }

    private void findEntries(Block block) {
        for (int l = 0; l < block.lines; l++) {
            Arrays.fill(here, block.start[l], block.start[l + 1], block.line[l]);
        }
        own.kernels.sampledDots(here, block.other, 0, block.size(), own.means, other.means, own.padded, numbers);
    }

    /** Turns the entries into the stand-ins' pulls w·z. */
    private void toPulls(float[] precisions, float[] slopes, int count) {
        for (int k = 0; k < count; k++) {
            numbers[k] = slopes[k] + precisions[k] * numbers[k];
        }
    }

    private void widen(float[] values, int count) {
        for (int k = 0; k < count; k++) {
            numbers[k] = values[k];
        }
    }

    /** Names the first or the second of each neighbour's {@linkplain FullBeliefs#products products}. */
    private void pickProducts(int[] neighbours, int which, int count) {
        for (int k = 0; k < count; k++) {
            there[k] = 2 * neighbours[k] + which;
        }
    }

    /** Leaves the covariance packed, with its entries off the diagonal doubled. */
    private void solve(int l, int line, double[] prior) {
        int one = own.one;
        double[] system = square.values();
        own.unpack(packed, l * triangle, system);
        own.mass[line] = (float) system[own.offset() * (width + 1)];
        for (int c = 0; c < width; c++) {
            pulls[l * own.padded + c] += prior[c] * expected[c] - system[c * width + one];
            system[c * (width + 1)] += prior[c];
            system[c * width + one] = 0;
            system[one * width + c] = 0;
        }
        system[one * (width + 1)] = 1;
        square.invert(0);
        system[one * (width + 1)] = 0;
        for (int a = 0, at = l * triangle; a < width; a++) {
            own.means[line * own.padded + a] = a == one ? 1 : own.dot(system, a * width, pulls, l * own.padded);
            for (int b = 0; b <= a; b++) {
                packed[at++] = (a == b ? 1 : 2) * system[a * width + b];
            }
        }
        own.store(line, system);
    }

    /** Leaving a cell out raises the variance v of its entry to v/(1 − w·v). */
    private void setDoubts(int from, int to, int first, float[] precisions) {
        for (int k = from; k < to; k++) {
            own.doubts[own.position(first + k - from)] =
                    (float) (Math.max(numbers[k], 0) / (1 - Math.min(numbers[k] * precisions[k], HIGHEST_LEVERAGE)));
        }
    }
}
