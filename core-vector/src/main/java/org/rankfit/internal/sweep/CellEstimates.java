package org.rankfit.internal.sweep;

import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;

/** What a finished sweep says of each measurement, on the model's scale. It takes over the sweep's own arrays. */
public final class CellEstimates {
    private final float[] pairs;
    private final float[] leftOut;
    private final int[] positions;
    private final double[] rowDeviations;
    private final double[] colDeviations;

    /** Makes one last pass over the rows. Neither the sweep nor its cells can be used after it. */
    CellEstimates(Sweep sweep, Observations cells, Likelihood likelihood, float[] sites) {
        pairs = sites;
        leftOut = cells.values;
        rowDeviations = new double[cells.byRow.lines()];
        colDeviations = new double[cells.byCol.lines()];
        float[][] parts = new float[cells.byRow.parts().length - 1][colDeviations.length];
        sweep.forEachBlock((part, pass) -> () -> {
            for (int l = 0; l < pass.block.lines; l++) {
                keep(pass.block.line[l], pass.block.start[l], pass.block.start[l + 1], pass, likelihood, parts[part]);
            }
        });
        for (float[] part : parts) {
            for (int col = 0; col < part.length; col++) {
                colDeviations[col] += part[col] / (double) Math.max(cells.byCol.count(col), 1);
            }
        }
        positions = cells.positions(cells.byCol.other(), cells.byRow.other());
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
