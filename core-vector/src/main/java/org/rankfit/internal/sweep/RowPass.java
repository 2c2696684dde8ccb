package org.rankfit.internal.sweep;

import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.NoiseScales;

/**
 * One thread's walk over some rows, a block at a time, with the columns held. Each cell enters as a Gaussian stand-in for
 * its measurement, a precision w and a pull w·z, which is renewed here from the cell's left-out estimate.
 */
final class RowPass {
    /** No value lies this far out, so a stand-in that seems to have moved its entry further has met rounding. */
    private static final float LONGEST_MOVE = 1e7f;

    final Block block;
    final Batch batch;

    /** The entry that the means give each of the block's cells. */
    final float[] entries;

    private final Observations cells;
    private final NoiseScales noise;
    private final Beliefs.LineSolver solver;

    /** The precision and then the pull of each cell, by position. */
    private final float[] sites;

    /** Those of the block's cells. */
    private final float[] precisions;

    private final float[] pulls;

    /** Takes a solver of the rows, which like the pass has room for so many cells. */
    RowPass(Observations cells, float[] sites, NoiseScales noise, Beliefs.LineSolver solver, int capacity) {
        this.cells = cells;
        this.sites = sites;
        this.noise = noise;
        this.solver = solver;
        batch = new Batch(capacity);
        block = new Block(batch.col);
        entries = new float[capacity];
        precisions = new float[capacity];
        pulls = new float[capacity];
    }

    /** Runs a task on each block of a range of rows, once the likelihood has answered its cells. */
    void forEachBlock(int from, int to, Likelihood likelihood, Runnable task) {
        for (int row = from; row < to; ) {
            row = block.take(cells.byRow, row, to);
            leaveOut();
            likelihood.respond(batch, 0, batch.size);
            task.run();
        }
    }

    /** Sets the batch to the block's cells, with their left-out estimates. */
    void leaveOut() {
        cells.describe(block, batch);
        solver.entries(block, entries);
        solver.doubts(block, batch.doubt);
        for (int l = 0; l < block.lines; l++) {
            noise.describe(block.line[l], batch, block.start[l], block.start[l + 1]);
            load(block.start[l], block.start[l + 1], 2 * (block.position[l] - block.start[l]));
        }
        takeBack(batch.size);
    }

    /** Adds the cells' surprises to the noise's sums. */
    void count(NoiseScales.Sums ofRows, NoiseScales.Sums ofCols) {
        for (int l = 0; l < block.lines; l++) {
            NoiseScales.count(block.line[l], batch, block.start[l], block.start[l + 1], ofRows, ofCols);
        }
    }

    /**
     * Moves each stand-in some of the way to z = μ + ψ·(1/w + d), which gives its cell the likelihood's
     * slope ψ once the beliefs have followed it. Then the rows follow.
     */
    void update(Pace pace, FactorPrior prior) {
        renewSites(1 - pace.renewal(), batch.size);
        store(batch.size, 2 * batch.first);
        slopesAt(entries, precisions, pulls, batch.slope, batch.size);
        solver.update(block, precisions, batch.slope, prior, pace.stride());
    }

    /** Writes the slope w·(z − ŷ) of each stand-in at its cell's entry. */
    static void slopesAt(float[] entries, float[] precisions, float[] pulls, float[] out, int count) {
        for (int k = 0; k < count; k++) {
            out[k] = pulls[k] - precisions[k] * entries[k];
        }
    }

    private void load(int from, int to, int first) {
        for (int k = from; k < to; k++) {
            precisions[k] = sites[first + 2 * k];
            pulls[k] = sites[first + 2 * k + 1];
        }
    }

    private void store(int count, int first) {
        for (int k = 0; k < count; k++) {
            sites[first + 2 * k] = precisions[k];
            sites[first + 2 * k + 1] = pulls[k];
        }
    }

    /** A stand-in has moved its cell's entry by the doubt times its slope, which is taken back: μ = ŷ − d·w·(z − ŷ). */
    private void takeBack(int count) {
        float[] doubts = batch.doubt;
        float[] estimates = batch.estimate;
        slopesAt(entries, precisions, pulls, estimates, count);
        for (int k = 0; k < count; k++) {
            float move = doubts[k] * estimates[k];
            estimates[k] = Math.abs(move) < LONGEST_MOVE ? entries[k] - move : entries[k];
        }
    }

    /** A cell that has no stand-in yet takes its first one whole. The loops have no branch, and become vector code. */
    private void renewSites(float inertia, int count) {
        float[] nextPrecisions = batch.precision;
        float[] nextPulls = batch.slope;
        for (int k = 0; k < count; k++) {
            nextPulls[k] =
                    nextPrecisions[k] * batch.estimate[k] + nextPulls[k] * (1 + nextPrecisions[k] * batch.doubt[k]);
        }
        for (int k = 0; k < count; k++) {
            float kept = inertia * precisions[k] / (precisions[k] + Float.MIN_NORMAL);
            pulls[k] = kept * pulls[k] + (1 - kept) * nextPulls[k];
            precisions[k] = kept * precisions[k] + (1 - kept) * nextPrecisions[k];
        }
    }
}
