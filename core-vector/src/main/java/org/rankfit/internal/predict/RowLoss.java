package org.rankfit.internal.predict;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.loss.LossTerm;

/**
 * The loss of one row's cells of mixed kinds. Outcomes and counts have the sweep's own likelihoods of their bare entries,
 * and real values a Cauchy loss of their standardised residuals.
 */
final class RowLoss implements LossTerm {
    private final Likelihood likelihood;
    private final Batch cells;
    private final boolean[] isReal;
    private final double cauchyWidth;

    /** Takes a batch whose columns are entries, with their encoded values and the counts' dispersions. */
    RowLoss(Likelihood likelihood, Batch cells, boolean[] isReal, double cauchyWidth) {
        this.likelihood = likelihood;
        this.cells = cells;
        this.isReal = isReal;
        this.cauchyWidth = cauchyWidth;
    }

    @Override
    public double evaluate(double[] residuals, double[] slopes) {
        respond(residuals);
        double sum = 0;
        for (int k = 0; k < residuals.length; k++) {
            double ratio = residuals[k] / cauchyWidth;
            slopes[k] = isReal[k] ? residuals[k] / (1 + ratio * ratio) : -cells.slope[k];
            sum += isReal[k]
                    ? cauchyWidth * cauchyWidth / 2 * StrictMath.log1p(ratio * ratio)
                    : likelihood.loss(cells, k);
        }
        return sum;
    }

    /** These are the positive curvatures of reweighted least squares. */
    @Override
    public void curvature(double[] residuals, double[] out) {
        for (int k = 0; k < residuals.length; k++) {
            double ratio = residuals[k] / cauchyWidth;
            out[k] = isReal[k] ? 1 / (1 + ratio * ratio) : cells.precision[k];
        }
    }

    @Override
    public void weights(double[] residuals, double[] out) {
        curvature(residuals, out);
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] out) {
        curvature(residuals, out);
        Arrays.setAll(out, k -> out[k] * direction[k]);
    }

    /** Returns how rare each value is, given the residuals that it would have if left out, and their doubts. */
    double[] rarities(double[] residuals, double[] doubts) {
        for (int k = 0; k < doubts.length; k++) {
            cells.doubt[k] = (float) doubts[k];
        }
        respond(residuals);
        return IntStream.range(0, residuals.length)
                .mapToDouble(k -> isReal[k] ? -residuals[k] / Math.sqrt(1 + doubts[k]) : likelihood.rarity(cells, k))
                .toArray();
    }

    private void respond(double[] residuals) {
        for (int k = 0; k < residuals.length; k++) {
            cells.estimate[k] = isReal[k] ? 0 : (float) residuals[k];
        }
        likelihood.respond(cells, 0, cells.size);
    }
}
