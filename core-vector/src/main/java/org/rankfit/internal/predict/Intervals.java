package org.rankfit.internal.predict;

import java.util.stream.DoubleStream;
import org.apache.commons.numbers.gamma.InverseErf;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Belief;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Timeline;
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
    private final double standardSurprise;
    private final boolean averaged;

    public Intervals(Result result, Kernels kernels) {
        if (result.model().columns().all(kind -> kind == Kind.BINARY)) {
            throw new IllegalArgumentException("a model of binary data predicts probabilities, which have no interval");
        }
        if (result.clicks() != null) {
            throw new IllegalArgumentException("a model of clicks predicts scores to rank by, which have no interval");
        }
        if (!result.uncertainty().ofCells()) {
            throw new IllegalArgumentException("an interval needs a model of measured cells, and this one saw none");
        }
        this.kernels = kernels;
        model = result.model();
        averaged = result.criterion().averaged();
        standardSurprise = result.uncertainty().standardSurprise();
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
        double unknown = Math.min(rowSlot, colSlot) < 0 ? gaussian(level) * ignorance(rowSlot, colSlot) : 0;
        double entry = model.entry(rowSlot, colSlot);
        return around(colSlot, entry, model.correction(rowSlot, colSlot), width, unknown, level);
    }

    /** Returns the ends for a cell of a row that the fit never saw. */
    public double[] ofNewRow(NewRow row, int colSlot, double level) {
        if (colSlot < 0) {
            return at(-1, colSlot, level);
        }
        Timeline timeline = model.timeline();
        Belief belief = row.inTime().get(colSlot);
        if (timeline != null && belief != null) {
            return inTime(timeline, belief, level);
        }
        double entry = model.entry(row.factor(), colSlot);
        double correction = row.estimates()[model.columns().first(colSlot)] - model.linear(colSlot, entry);
        boolean isPoisson = !averaged && model.columns().get(colSlot).kind() == Kind.COUNT;
        double width = isPoisson ? 1 : row.deviations()[colSlot] / standardSurprise;
        return around(
                colSlot, entry, correction, width, isPoisson ? gaussian(level) * row.deviations()[colSlot] : 0, level);
    }

    /** Returns the ends for a cell of a series, from the errors in the gaps that were held out from time. */
    public static double[] inTime(Timeline timeline, Belief belief, double level) {
        Column column = belief.series().column();
        return column.hasInterval()
                ? DoubleStream.of(-1, 1)
                        .map(sign -> belief.at(sign * quantile(timeline.surprises(), level, sign)))
                        .toArray()
                : new double[] {column.low(), column.high()};
    }

    /** An outcome or a category may be any of its values. {@code unknown} is a reach of the entry besides the noise. */
    private double[] around(int colSlot, double entry, double correction, double width, double unknown, double level) {
        Column column = model.columns().get(colSlot);
        if (!column.hasInterval()) {
            return new double[] {column.low(), column.high()};
        }
        double linear = model.linear(colSlot, entry);
        double centre = column.kind() == Kind.COUNT ? Math.max(linear + correction, 0) : linear + correction;
        return DoubleStream.of(-1, 1)
                .map(sign -> {
                    double surprise = sign * quantile(surprises, level, sign);
                    // A descent's counts have no dispersion, and their widths multiply the roots' errors.
                    double reach = averaged || column.kind() != Kind.COUNT
                            ? column.reach(surprise, centre, width)
                            : column.reach(surprise * width, centre, 0);
                    return centre + sign * Math.hypot(reach, model.linear(colSlot, entry + sign * unknown) - linear);
                })
                .map(end -> Sizes.clip(model.value(colSlot, end), Double.MAX_VALUE))
                .toArray();
    }

    /** Returns how far the errors reach on one side. Beyond the largest, they are taken to go on as a Gaussian's do. */
    private static double quantile(double[] surprises, double level, double sign) {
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
