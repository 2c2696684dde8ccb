package org.rankfit.internal.sweep;

import java.util.Arrays;
import java.util.function.BiFunction;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.NoiseScales;

/** One {@link RowPass} and one {@link ColumnPass} over all the cells, in parts that threads share. */
final class Sweep {
    /** So many cells show the noise's level and shape. They are taken in runs of neighbours. */
    private static final int SAMPLE = 1 << 15;

    private static final int RUN = 16;

    /** Each part of the columns keeps a cursor for each row, so it takes at least so many cells for each. */
    private static final int CELLS_PER_CURSOR = 16;

    private final Observations cells;
    private final Posterior posterior;
    private final Likelihood likelihood;
    private final NoiseScales noise;
    private final Workers workers;

    /** The precision and then the pull of each cell, by position. */
    private final float[] sites;

    /** Where each part of the columns begins, and its cursors there. */
    private final int[] colParts;

    private final int[][] firstCursors;

    Sweep(Observations cells, Posterior posterior, Likelihood likelihood, NoiseScales noise, Workers workers) {
        this.cells = cells;
        this.posterior = posterior;
        this.likelihood = likelihood;
        this.noise = noise;
        this.workers = workers;
        sites = new float[2 * cells.size()];
        colParts = cells.byCol.parts(cells.size() / CELLS_PER_CURSOR / cells.byRow.lines() + 1);
        firstCursors = cells.cursors(Arrays.copyOf(colParts, colParts.length - 1));
    }

    /** Each stand-in moves the share {@code pace} of the way to its new value. */
    void run(float pace) {
        NoiseScales.Sums ofRows = new NoiseScales.Sums(cells.byRow.lines());
        NoiseScales.Sums[] ofCols = new NoiseScales.Sums[cells.byRow.parts().length - 1];
        forEachBlock((part, pass) -> {
            ofCols[part] = new NoiseScales.Sums(cells.byCol.lines());
            return () -> {
                pass.count(ofRows, ofCols[part]);
                pass.update(pace, posterior.rowPrior);
            };
        });
        updateCols();
        for (int part = 1; part < ofCols.length; part++) {
            ofCols[0].add(ofCols[part]);
        }
        noise.learnLines(ofRows, ofCols[0]);
    }

    /** Lets the beliefs follow the stand-ins as they are. Left-out estimates hold only for beliefs that have. */
    void settle() {
        forEachBlock((part, pass) -> () -> pass.update(0, posterior.rowPrior));
        updateCols();
    }

    CellEstimates finish() {
        return new CellEstimates(this, cells, likelihood, sites);
    }

    /** Runs the task that each part of the rows is given, for its pass, on all its blocks. */
    void forEachBlock(BiFunction<Integer, RowPass, Runnable> taskOfPart) {
        int[] bounds = cells.byRow.parts();
        posterior.cols.hold();
        workers.run(bounds.length - 1, part -> {
            RowPass pass = rowPass(Block.capacity(cells.byRow, bounds[part], bounds[part + 1]));
            pass.forEachBlock(bounds[part], bounds[part + 1], likelihood, taskOfPart.apply(part, pass));
        });
    }

    /** Returns the left-out estimates of the same cells at every call: all of them, or runs spread evenly. */
    Batch sample() {
        Shard shard = cells.byRow;
        int size = likelihood.needsAllCells() ? cells.size() : Math.min(cells.size(), SAMPLE);
        int runs = size == cells.size() ? 1 : size / RUN;
        int length = size / runs;
        RowPass pass = rowPass(Math.min(size, Block.MOST_LINES * RUN));
        Block block = pass.block;
        Batch sample = new Batch(size);
        sample.size = 0;
        int row = 0;
        for (int run : Sizes.positions(cells.size() / length, runs)) {
            // Neighbouring stretches may give the same run.
            while (shard.start()[row] > run * length) {
                row--;
            }
            for (int from = run * length, end = from + length, to; from < end; from = to) {
                while (shard.start()[row + 1] <= from) {
                    row++;
                }
                to = Math.min(Math.min(end, shard.start()[row + 1]), from + block.other.length - block.size());
                block.add(shard, row, from, to);
                if (block.lines == Block.MOST_LINES
                        || block.size() == block.other.length
                        || sample.size + block.size() == size) {
                    pass.leaveOut();
                    sample.append(pass.batch, 0, block.size());
                    block.lines = 0;
                }
            }
        }
        return sample;
    }

    private RowPass rowPass(int capacity) {
        return new RowPass(cells, sites, noise, posterior.rows.against(posterior.cols, capacity), capacity);
    }

    private void updateCols() {
        posterior.rows.hold();
        workers.run(firstCursors.length, part -> {
            int capacity = Block.capacity(cells.byCol, colParts[part], colParts[part + 1]);
            ColumnPass pass =
                    new ColumnPass(cells.byCol, sites, posterior.cols.against(posterior.rows, capacity), capacity);
            pass.forEachBlock(
                    colParts[part],
                    colParts[part + 1],
                    firstCursors[part].clone(),
                    () -> pass.update(posterior.colPrior));
        });
    }
}
