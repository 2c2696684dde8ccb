package org.rankfit.internal.predict;

import java.util.stream.DoubleStream;
import org.apache.commons.numbers.gamma.InverseErf;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Result;
import org.rankfit.spi.Kernels;

/**
 * Split conformal intervals for a new measurement of a cell (Lei and others, 2018): a quantile of the held-out errors,
 * each taken over the size that its row and column led the model to expect, times that size for this cell.
 */
public final class Intervals {

    private final Model model;
    private final Kernels kernels;
    private final double[] surprises;
    private final Reliability rows;
    private final Reliability cols;
    private final Spread rowSpread;
    private final Spread colSpread;

    public Intervals(Result result, Kernels kernels) {
        if (result.criterion().loss().kind().isBinary()) {
            throw new IllegalArgumentException("a model of binary data predicts probabilities, which have no interval");
        }
        if (!result.uncertainty().ofCells()) {
            throw new IllegalArgumentException("an interval needs a model of measured cells, and this one saw none");
        }
        this.kernels = kernels;
        model = result.model();
        surprises = result.uncertainty().surprises();
        rows = result.uncertainty().rows().withMeanSlot();
        cols = result.uncertainty().cols().withMeanSlot();
        rowSpread = Spread.typical(model.rows(), kernels);
        colSpread = Spread.typical(model.cols(), kernels);
    }

    /** Returns the lower and the upper end, by slot. A negative slot also allows for how much its side varies. */
    public double[] at(int rowSlot, int colSlot, double level) {
        double width =
                rows.width(model.rows().orMean(rowSlot), cols, model.cols().orMean(colSlot));
        double entry = model.entry(rowSlot, colSlot);
        double unknown = Math.min(rowSlot, colSlot) < 0 ? gaussian(level) * ignorance(rowSlot, colSlot) : 0;
        double mean = model.mean(entry);
        return DoubleStream.of(-1, 1)
                .map(sign -> mean
                        + sign
                                * Math.hypot(
                                        reach(mean, sign * width * quantile(level, sign)),
                                        model.mean(entry + sign * unknown) - mean))
                .map(end -> Math.max(
                        model.link() == Link.EXPONENTIAL ? 0 : -Double.MAX_VALUE, Math.min(end, Double.MAX_VALUE)))
                .toArray();
    }

    /** A count's error is the root of its deviance, which is near 2(√y − √mean). */
    private double reach(double mean, double error) {
        if (model.link() != Link.EXPONENTIAL) {
            return error;
        }
        double root = Math.max(Math.sqrt(mean) + error / 2, 0);
        return root * root - mean;
    }

    /** Returns how far the errors reach on one side. Beyond the largest, they are taken to go on as a Gaussian's do. */
    private double quantile(double level, double sign) {
        int count = surprises.length;
        int rank = (int) Math.ceil((count + 1) * (1 + level) / 2);
        if (rank > count) {
            return Sizes.max(surprises) * Math.max(gaussian(level) / gaussian((double) count / (count + 1)), 1);
        }
        return Math.max(sign * surprises[sign > 0 ? rank - 1 : count - rank], 0);
    }

    private double ignorance(int rowSlot, int colSlot) {
        double ofRow = rowSlot < 0 ? rowSpread.deviationAlong(model.cols().row(colSlot), kernels) : 0;
        double ofCol = colSlot < 0 ? colSpread.deviationAlong(model.rows().row(rowSlot), kernels) : 0;
        double ofBoth = rowSlot < 0 && colSlot < 0 ? rowSpread.deviationAlong(colSpread, kernels) : 0;
        return Math.hypot(Math.hypot(ofRow, ofCol), ofBoth);
    }

    private static double gaussian(double level) {
        return Math.sqrt(2) * InverseErf.value(level);
    }
}
