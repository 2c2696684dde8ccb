package org.rankfit.internal.sweep;

import java.util.Arrays;
import java.util.function.BiFunction;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.NoiseLevel;
import org.rankfit.internal.likelihood.NoiseScales;
import org.rankfit.spi.CellKernels;

/** The {@link RowPass} and the {@link ColumnPass} over one partition's cells, in parts that threads share. */
final class Passes {
    /** Each part of the columns keeps a cursor for each row, so it takes at least so many cells for each. */
    private static final int CELLS_PER_CURSOR = 16;

    private final SweepPartition partition;
    private final Observations cells;
    private final SweptSide rows;
    private final SweptSide cols;
    private final Workers workers;

    /** Where each part of the columns begins, and its cursors there, once a pass has needed them. */
    private int[] colParts = new int[0];

    private int[][] firstCursors = new int[0][];

    Passes(SweepPartition partition) {
        this.partition = partition;
        cells = partition.cells.cells();
        rows = partition.rows();
        cols = partition.cols();
        workers = partition.machine.workers();
    }

    /** Renews the stand-ins, and lets the rows follow. The noise's factors get their sums. */
    void updateRows(Likelihood likelihood, NoiseLevel level, Pace pace) {
        partition.ownSites();
        NoiseScales.Sums ofRows = new NoiseScales.Sums(cells.byRow.lines());
        NoiseScales.Sums[] ofCols = new NoiseScales.Sums[partition.cells.rowParts().length - 1];
        forEachBlock(likelihood, level, (part, pass) -> {
            ofCols[part] = new NoiseScales.Sums(cells.byCol.lines());
            return () -> {
                pass.count(ofRows, ofCols[part]);
                pass.update(pace, rows.prior);
            };
        });
        for (int part = 1; part < ofCols.length; part++) {
            ofCols[0].add(ofCols[part]);
        }
        // The rounds of the columns only read.
        rows.beliefs.hold();
        rows.noise.observe(ofRows);
        cols.noise.observe(ofCols[0]);
    }

    /** Lets the rows follow the stand-ins as they are. */
    void settleRows(Likelihood likelihood, NoiseLevel level) {
        partition.ownSites();
        forEachBlock(likelihood, level, (part, pass) -> () -> pass.update(Pace.SETTLING, rows.prior));
    }

    /** Updates columns whose cells are all here. */
    void updateCols(Pace pace) {
        if (colParts.length == 0) {
            colParts = cells.byCol.parts(cells.size() / CELLS_PER_CURSOR / cells.byRow.lines() + 1);
            firstCursors = cells.cursors(Arrays.copyOf(colParts, colParts.length - 1));
        }
        rows.beliefs.hold();
        int capacity = Block.capacity(cells.byCol);
        CellKernels kernels = partition.machine.kernels().cells();
        workers.run(
                firstCursors.length,
                () -> new ColumnPass(
                        cells.byCol, partition.sites, cols.beliefs.against(rows.beliefs, capacity), kernels, capacity),
                (pass, part) -> pass.forEachBlock(
                        colParts[part],
                        colParts[part + 1],
                        firstCursors[part].clone(),
                        () -> pass.update(pace, cols.prior)));
    }

    /** Runs the task that each part of the rows is given, for its pass, on all its blocks. */
    void forEachBlock(Likelihood likelihood, NoiseLevel level, BiFunction<Integer, RowPass, Runnable> taskOfPart) {
        int[] bounds = partition.cells.rowParts();
        cols.beliefs.hold();
        int capacity = Block.capacity(cells.byRow);
        workers.run(
                bounds.length - 1,
                () -> rowPass(level, capacity),
                (pass, part) ->
                        pass.forEachBlock(bounds[part], bounds[part + 1], likelihood, taskOfPart.apply(part, pass)));
    }

    /** Returns the left-out estimates of the sample's cells. */
    Batch sample(NoiseLevel level) {
        Shard shard = cells.byRow;
        SweepCells.Runs runs = partition.cells.sample();
        int size = runs.starts().length * runs.length();
        RowPass pass = rowPass(level, Math.min(size, Block.MOST_LINES * SweepCells.RUN));
        Block block = pass.block;
        Batch sample = new Batch(size);
        sample.size = 0;
        for (int start : runs.starts()) {
            int row = shard.lineOf(start);
            for (int from = start, end = from + runs.length(), to; from < end; from = to) {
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

    private RowPass rowPass(NoiseLevel level, int capacity) {
        return new RowPass(
                cells, partition.sites, partition.noise(level), rows.beliefs.against(cols.beliefs, capacity), capacity);
    }
}
