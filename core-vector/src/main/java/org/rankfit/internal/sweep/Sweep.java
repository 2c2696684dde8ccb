package org.rankfit.internal.sweep;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.NoiseScales;

/**
 * One pass over the rows and one over the columns. Each cell enters as a Gaussian stand-in for its measurement, a
 * precision w and a pull w·z, which the pass over the rows renews from the cell's left-out estimate.
 */
final class Sweep {
    /** So many cells show the noise's level and shape. They are taken in runs of neighbours. */
    private static final int SAMPLE = 1 << 15;

    private static final int RUN = 16;

    /** Each part of the columns keeps a cursor for each row, so it takes at least so many cells for each. */
    private static final int CELLS_PER_CURSOR = 16;

    /** No value lies this far out, so a stand-in that seems to have moved its entry further has met rounding. */
    private static final float LONGEST_MOVE = 1e7f;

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

    /** Work on one row, whose cells the likelihood has answered. */
    @FunctionalInterface
    interface RowTask {
        void run(int row, Batch batch, float[] entries, Beliefs.LineSolver solver);
    }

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
        forEachRow(part -> {
            ofCols[part] = new NoiseScales.Sums(cells.byCol.lines());
            return (row, batch, entries, solver) -> {
                NoiseScales.count(row, batch, ofRows, ofCols[part]);
                renewSites(batch, entries, pace);
                solver.update(row, batch.precision, batch.slope, posterior.rowPrior);
            };
        });
        workers.run(firstCursors.length, this::updateCols);
        for (int part = 1; part < ofCols.length; part++) {
            ofCols[0].add(ofCols[part]);
        }
        noise.learnLines(ofRows, ofCols[0]);
    }

    /** Lets the beliefs follow the stand-ins as they are. Left-out estimates hold only for beliefs that have. */
    void settle() {
        forEachRow(part -> (row, batch, entries, solver) -> {
            for (int k = 0, site = 2 * batch.first; k < batch.size; k++, site += 2) {
                batch.precision[k] = sites[site];
                batch.slope[k] = sites[site + 1] - sites[site] * entries[k];
            }
            solver.update(row, batch.precision, batch.slope, posterior.rowPrior);
        });
        workers.run(firstCursors.length, this::updateCols);
    }

    CellEstimates finish() {
        return new CellEstimates(this, cells, likelihood, sites);
    }

    /** Runs the task that each part of the rows is given on all its rows. */
    void forEachRow(IntFunction<RowTask> taskOfPart) {
        Shard shard = cells.byRow;
        int[] bounds = shard.parts();
        workers.run(bounds.length - 1, part -> {
            int longest = shard.longest(bounds[part], bounds[part + 1]);
            Batch batch = new Batch(longest);
            float[] entries = new float[longest];
            Beliefs.LineSolver solver = posterior.rows.against(posterior.cols, longest);
            RowTask task = taskOfPart.apply(part);
            for (int row = bounds[part]; row < bounds[part + 1]; row++) {
                leaveOut(row, shard.start()[row], shard.start()[row + 1], solver, batch, entries);
                likelihood.respond(batch, 0, batch.size);
                task.run(row, batch, entries, solver);
            }
        });
    }

    /** Returns the left-out estimates of the same cells at every call: all of them, or runs spread evenly. */
    Batch sample() {
        Shard shard = cells.byRow;
        int size = likelihood.needsAllCells() ? cells.size() : Math.min(cells.size(), SAMPLE);
        int runs = size == cells.size() ? 1 : size / RUN;
        int length = size / runs;
        int longest = Math.min(length, shard.longest(0, shard.lines()));
        Batch sample = new Batch(size);
        Batch batch = new Batch(longest);
        float[] entries = new float[longest];
        Beliefs.LineSolver solver = posterior.rows.against(posterior.cols, 0);
        sample.size = 0;
        int row = 0;
        for (int run : Sizes.positions(cells.size() / length, runs)) {
            // Neighbouring stretches may give the same run.
            while (shard.start()[row] > run * length) {
                row--;
            }
            for (int from = run * length, end = from + length; from < end; from += batch.size) {
                while (shard.start()[row + 1] <= from) {
                    row++;
                }
                leaveOut(row, from, Math.min(end, shard.start()[row + 1]), solver, batch, entries);
                sample.append(batch, 0, batch.size);
            }
        }
        return sample;
    }

    /** A stand-in has moved its cell's entry by the doubt times its slope, which is taken back: μ = ŷ − d·w·(z − ŷ). */
    private void leaveOut(int row, int from, int to, Beliefs.LineSolver solver, Batch batch, float[] entries) {
        cells.describe(from, to, batch);
        solver.estimate(row, batch, entries);
        noise.describe(row, batch);
        for (int k = 0, site = 2 * from; k < batch.size; k++, site += 2) {
            float move = batch.doubt[k] * (sites[site + 1] - sites[site] * entries[k]);
            batch.estimate[k] = entries[k] - (Math.abs(move) < LONGEST_MOVE ? move : 0);
        }
    }

    /**
     * The stand-in z = μ + ψ·(1/w + d) gives a cell the likelihood's slope ψ once the beliefs have followed it. The
     * batch is left with the stand-ins' precisions, and their slopes at the entries.
     */
    private void renewSites(Batch batch, float[] entries, float pace) {
        for (int k = 0, site = 2 * batch.first; k < batch.size; k++, site += 2) {
            float precision = batch.precision[k];
            float pull = precision * batch.estimate[k] + batch.slope[k] * (1 + precision * batch.doubt[k]);
            float kept = sites[site] == 0 ? 0 : 1 - pace;
            precision += kept * (sites[site] - precision);
            pull += kept * (sites[site + 1] - pull);
            sites[site] = precision;
            sites[site + 1] = pull;
            batch.precision[k] = precision;
            batch.slope[k] = pull - precision * entries[k];
        }
    }

    private void updateCols(int part) {
        int from = colParts[part];
        int to = colParts[part + 1];
        int longest = cells.byCol.longest(from, to);
        float[] precisions = new float[longest];
        float[] slopes = new float[longest];
        Beliefs.LineSolver solver = posterior.cols.against(posterior.rows, longest);
        int[] cursors = firstCursors[part].clone();
        for (int col = from; col < to; col++) {
            solver.entries(col, slopes);
            fetchSites(cells.byCol.start()[col], cells.byCol.count(col), cursors, precisions, slopes);
            solver.update(col, precisions, slopes, posterior.colPrior);
        }
    }

    /** Turns a column's entries into their stand-ins' slopes. */
    private void fetchSites(int from, int count, int[] cursors, float[] precisions, float[] entries) {
        int[] rows = cells.byCol.other();
        for (int k = 0; k < count; k++) {
            int site = 2 * cursors[rows[from + k]]++;
            precisions[k] = sites[site];
            entries[k] = sites[site + 1] - sites[site] * entries[k];
        }
    }
}
