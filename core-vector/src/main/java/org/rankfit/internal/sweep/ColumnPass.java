package org.rankfit.internal.sweep;

import org.rankfit.spi.CellKernels;

/** One thread's walk over some columns, a block at a time, with the rows and the stand-ins of {@link RowPass} held. */
final class ColumnPass {
    final Block block;

    /** The stand-ins' precisions, and their slopes at the entries. */
    final float[] precisions;

    final float[] slopes;

    private final Shard shard;
    private final float[] sites;
    private final Beliefs.LineSolver solver;
    private final CellKernels kernels;
    private final int[] positions;
    private final float[] pulls;

    /** Takes a solver of the columns, which like the pass has room for so many cells. */
    ColumnPass(Shard byCol, float[] sites, Beliefs.LineSolver solver, CellKernels kernels, int capacity) {
        shard = byCol;
        this.sites = sites;
        this.solver = solver;
        this.kernels = kernels;
        block = new Block(new int[capacity]);
        precisions = new float[capacity];
        slopes = new float[capacity];
        positions = new int[capacity];
        pulls = new float[capacity];
    }

    /** Runs a task on each block of a range of columns. It moves the first one's {@link Observations#cursors} on. */
    void forEachBlock(int from, int to, int[] cursors, Runnable task) {
        forPrecisions(from, to, cursors, () -> {
            solver.entries(block, slopes);
            RowPass.slopesAt(slopes, precisions, pulls, slopes, block.size());
            task.run();
        });
    }

    /** As {@link #forEachBlock}, for a task that reads no slopes. */
    void forPrecisions(int from, int to, int[] cursors, Runnable task) {
        for (int col = from; col < to; ) {
            col = block.take(shard, col, to);
            locate(cursors, block.other, block.size());
            kernels.gather(sites, positions, block.size(), precisions, pulls);
            task.run();
        }
    }

    void update(Pace pace, FactorPrior prior) {
        solver.update(block, precisions, slopes, prior, pace.stride());
    }

    private void locate(int[] cursors, int[] rows, int count) {
        for (int k = 0; k < count; k++) {
            positions[k] = cursors[rows[k]]++;
        }
    }
}
