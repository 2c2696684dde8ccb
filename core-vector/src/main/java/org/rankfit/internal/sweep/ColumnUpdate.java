package org.rankfit.internal.sweep;

import java.util.Arrays;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.likelihood.NoiseScales;
import org.rankfit.internal.partitions.ColumnStep;

/**
 * The columns' half of a sweep. Across partitions it is a {@link DiagonalStep} in two rounds: first the moments, with
 * which the noise's sums travel, and then the curvature along the direction that they give.
 */
record ColumnUpdate(Pace pace) implements ColumnStep<SweepPartition> {

    @Override
    public void atOnce(SweepPartition partition) {
        partition.passes().updateCols(pace);
    }

    @Override
    public int rounds() {
        return 2;
    }

    @Override
    public float[] give(SweepPartition partition, int round) {
        Observations cells = partition.cells.cells();
        int lines = cells.byCol.lines();
        int capacity = Block.capacity(cells.byCol);
        DiagonalStep step = step(partition, capacity);
        ColumnPass pass = new ColumnPass(
                cells.byCol, partition.sites, step, partition.machine.kernels().cells(), capacity);
        Block block = pass.block;
        int padded = padded(partition);
        int width = round == 0 ? 3 * padded + NoiseScales.Sums.WIDTH : 1;
        float[] out = new float[Heap.arrayLength((long) width * lines, "the columns' sums")];
        NoiseScales.Sums noise = partition.cols().noise.observed();
        Runnable gather = () -> {
            step.gather(block, pass.precisions, pass.slopes);
            for (int l = 0; l < block.lines; l++) {
                System.arraycopy(step.sums, 3 * padded * l, out, width * block.line[l], 3 * padded);
                noise.get(block.line[l], out, width * block.line[l] + 3 * padded);
            }
        };
        Runnable bend = () -> {
            recall(partition, block, step);
            Arrays.fill(step.curvatures, 0);
            step.bend(block, pass.precisions);
            System.arraycopy(step.curvatures, 0, out, block.line[0], block.lines);
        };
        int[] cursors = cells.byRow.start().clone();
        if (round == 0) {
            pass.forEachBlock(0, lines, cursors, gather);
        } else {
            pass.forPrecisions(0, lines, cursors, bend);
        }
        return out;
    }

    @Override
    public void take(SweepPartition partition, int round, float[] totals) {
        if (round == 0) {
            aim(partition, totals);
        } else {
            move(partition, totals);
        }
    }

    /** Each column remembers its direction, the gradient's size, and the curvature that its cells do not give. */
    private static void aim(SweepPartition partition, float[] totals) {
        SweptSide cols = partition.cols();
        DiagonalStep step = step(partition, 0);
        int lines = cols.roster.lines();
        int padded = padded(partition);
        int width = totals.length / lines;
        float[] memory = new float[(padded + 2) * lines];
        NoiseScales.Sums noise = new NoiseScales.Sums(lines);
        Block block = new Block(new int[0]);
        for (int first = 0; first < lines; first += block.lines) {
            name(block, first, lines);
            for (int l = 0; l < block.lines; l++) {
                System.arraycopy(totals, width * (first + l), step.sums, 3 * padded * l, 3 * padded);
                noise.set(first + l, totals, width * (first + l) + 3 * padded);
            }
            step.aim(block, cols.prior);
            for (int l = 0, at = (padded + 2) * first; l < block.lines; l++, at += padded + 2) {
                System.arraycopy(step.directions, padded * l, memory, at, padded);
                memory[at + padded] = step.sizes[l];
                memory[at + padded + 1] = step.curvatures[l];
            }
        }
        cols.noise.observe(noise);
        partition.memory = memory;
    }

    private void move(SweepPartition partition, float[] curvatures) {
        DiagonalStep step = step(partition, 0);
        Block block = new Block(new int[0]);
        for (int first = 0; first < curvatures.length; first += block.lines) {
            name(block, first, curvatures.length);
            recall(partition, block, step);
            for (int l = 0; l < block.lines; l++) {
                step.curvatures[l] += curvatures[first + l];
            }
            step.move(block, pace.stride());
        }
        partition.memory = new float[0];
    }

    private static void recall(SweepPartition partition, Block block, DiagonalStep step) {
        int padded = padded(partition);
        for (int l = 0; l < block.lines; l++) {
            int at = (padded + 2) * block.line[l];
            System.arraycopy(partition.memory, at, step.directions, padded * l, padded);
            step.sizes[l] = partition.memory[at + padded];
            step.curvatures[l] = partition.memory[at + padded + 1];
        }
    }

    /** Gives a block as many lines of a range as it can take, without their cells. */
    private static void name(Block block, int from, int to) {
        block.lines = Math.min(to - from, Block.MOST_LINES);
        for (int l = 0; l < block.lines; l++) {
            block.line[l] = from + l;
        }
    }

    private static int padded(SweepPartition partition) {
        return DiagonalBeliefs.padded(partition.cols().beliefs.width);
    }

    private static DiagonalStep step(SweepPartition partition, int capacity) {
        return ((DiagonalBeliefs) partition.cols().beliefs).against(partition.rows().beliefs, capacity);
    }
}
