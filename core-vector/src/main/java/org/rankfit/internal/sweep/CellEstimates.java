package org.rankfit.internal.sweep;

import java.io.Serializable;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.NoiseLevel;
import org.rankfit.internal.partitions.ColumnStep;

/** What a finished sweep says of each measurement, on the model's scale. */
public final class CellEstimates implements Serializable {
    private final float[] pairs;
    private final float[] leftOut;
    private final int[] positions;
    private final double[] rowDeviations;
    private final double[] colDeviations;

    /** Adds up the columns' deviations, of which each partition has found its own cells' part. */
    static final class Deviations implements ColumnStep<SweepPartition> {
        @Override
        public void atOnce(SweepPartition partition) {}

        @Override
        public int rounds() {
            return 1;
        }

        @Override
        public float[] give(SweepPartition partition, int round) {
            double[] own = partition.estimates().colDeviations;
            float[] parts = new float[own.length];
            for (int col = 0; col < own.length; col++) {
                parts[col] = (float) own[col];
            }
            return parts;
        }

        @Override
        public void take(SweepPartition partition, int round, float[] totals) {
            partition.replace(new CellEstimates(partition.estimates(), totals));
        }
    }

    /** Makes one last pass over the rows, and takes over the stand-ins' array. It may use up the cells' arrays too. */
    CellEstimates(SweepPartition partition, Likelihood likelihood, NoiseLevel level, boolean usesUp) {
        Observations cells = partition.cells.cells();
        pairs = partition.sites;
        leftOut = usesUp ? cells.values : new float[cells.size()];
        rowDeviations = new double[cells.byRow.lines()];
        colDeviations = new double[cells.byCol.lines()];
        float[][] parts = new float[partition.cells.rowParts().length - 1][colDeviations.length];
        partition.passes().forEachBlock(likelihood, level, (part, pass) -> () -> {
            for (int l = 0; l < pass.block.lines; l++) {
                keep(pass.block.line[l], pass.block.start[l], pass.block.start[l + 1], pass, likelihood, parts[part]);
            }
        });
        int[] counts = partition.cells.cols().counts();
        for (float[] part : parts) {
            for (int col = 0; col < part.length; col++) {
                colDeviations[col] += part[col] / (double) Math.max(counts[col], 1);
            }
        }
        positions = usesUp ? cells.positions(cells.byCol.other(), cells.byRow.other()) : cells.positions();
    }

    private CellEstimates(CellEstimates partial, float[] deviations) {
        pairs = partial.pairs;
        leftOut = partial.leftOut;
        positions = partial.positions;
        rowDeviations = partial.rowDeviations;
        colDeviations = new double[deviations.length];
        for (int col = 0; col < deviations.length; col++) {
            colDeviations[col] = deviations[col];
        }
    }

    /** Returns the entry of a measurement's cell. */
    public double entry(int measurement) {
        return pairs[2 * positions[measurement]];
    }

    /** Returns the entry that its cell would have without the measurement. */
    public double leftOut(int measurement) {
        return leftOut[positions[measurement]];
    }

    /** Returns the measurement's {@link Likelihood#rarity}. */
    public double rarity(int measurement) {
        return pairs[2 * positions[measurement] + 1];
    }

    /** Returns the usual size of each row's left-out errors, which a column's number multiplies. */
    public double[] rowDeviations() {
        return rowDeviations;
    }

    public double[] colDeviations() {
        return colDeviations;
    }

    private void keep(int row, int from, int to, RowPass pass, Likelihood likelihood, float[] colSums) {
        Batch batch = pass.batch;
        float[] entries = pass.entries;
        float sum = Float.MIN_NORMAL;
        for (int k = from; k < to; k++) {
            pairs[2 * (batch.first + k)] = entries[k];
            pairs[2 * (batch.first + k) + 1] = (float) likelihood.rarity(batch, k);
            leftOut[batch.first + k] = batch.estimate[k];
            entries[k] = (float) Math.sqrt(batch.noise[k] + batch.doubt[k]);
            sum += entries[k];
        }
        rowDeviations[row] = sum / Math.max(to - from, 1);
        for (int k = from; k < to; k++) {
            colSums[batch.col[k]] += entries[k] * (to - from) / sum;
        }
    }
}
