package org.rankfit.internal.likelihood;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.LossTerm;

/**
 * A loss of all the errors at once, such as a user's own, as a likelihood. It is evaluated on the left-out errors before
 * each sweep, and divided by the temperature Σψ²/Σψ′, which makes a log density of it.
 */
public final class WholeLoss implements Likelihood {
    private final LossTerm term;
    private final Likelihood gaussian = new RealLikelihood(FixedDensity.GAUSSIAN);
    private final double[] slopes;
    private final double[] curvatures;

    /** Takes a term whose measurements are in the order of a sample of all the cells. */
    public WholeLoss(LossTerm term, int cells) {
        this.term = term;
        slopes = new double[cells];
        curvatures = new double[cells];
    }

    @Override
    public boolean needsAllCells() {
        return true;
    }

    @Override
    public void learn(Batch sample, boolean settled) {
        double[] residuals = new double[slopes.length];
        Arrays.setAll(residuals, k -> Math.sqrt(sample.weight[k]) * (sample.estimate[k] - sample.value[k]));
        double value = term.evaluate(residuals, slopes);
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException("the loss is " + value + " at the errors of the fit");
        }
        term.weights(residuals, curvatures);
        // A loss that is nearly flat or nearly straight must not send a cell past its own measurement.
        double size = Sizes.mad(residuals) + Double.MIN_NORMAL;
        double net = Sizes.mean(curvatures);
        Arrays.setAll(curvatures, k -> Math.max(curvatures[k], Math.abs(slopes[k]) / (Math.abs(residuals[k]) + size)));
        double rms = Sizes.rms(slopes);
        double coldness = rms > 0 ? Math.max(net, Sizes.mean(curvatures) / 2) / rms / rms : 0;
        Arrays.setAll(slopes, k -> -coldness * Math.sqrt(sample.weight[k]) * slopes[k]);
        Arrays.setAll(curvatures, k -> coldness * sample.weight[k] * curvatures[k]);
    }

    @Override
    public void respond(Batch cells, int from, int to) {
        gaussian.respond(cells, from, to);
        for (int k = from; k < to; k++) {
            double curvature = curvatures[cells.first + k] + Float.MIN_NORMAL;
            double precision = curvature / Math.max(1 - curvature * cells.doubt[k], cells.share[k]);
            cells.precision[k] = (float) precision;
            cells.slope[k] =
                    (float) (slopes[cells.first + k] / curvature * precision / (1 + precision * cells.doubt[k]));
        }
    }

    @Override
    public double loss(Batch cells, int cell) {
        return gaussian.loss(cells, cell);
    }
}
