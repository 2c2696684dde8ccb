package org.rankfit.internal.choose;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankfit.internal.algebra.Centred;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Residuals;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Frame;
import org.rankfit.internal.recipe.Minimum;
import org.rankfit.internal.recipe.Starts;
import org.rankfit.internal.recipe.Units;
import org.rankfit.internal.sweep.SweepEngine;

/** Turns a sweep's model of nearly exact data into a start for a descent: the fewest plain components that give it. */
final class ExactStart {
    /** A component that moves the cells by less than so many times the sweep's errors is one of those errors. */
    private static final double RESOLVED = 3;

    /** A sweep of exact data has no error of so many standard deviations, unless a cell is wrong. */
    private static final double GROSS = 30;

    /** Fits a minimum of all the measurements. */
    interface Finish {
        Minimum fit(LossKind loss, Frame frame, int rank, Function<Descent, double[]> start);
    }

    private final Residuals residuals;
    private final Frame frame;
    private final Svd svd;
    private final int rank;
    private final double spread;

    ExactStart(Estimate swept, double resolution, Units units) {
        residuals = swept.residuals();
        Factor left = swept.model().rows().slots();
        Factor right = swept.model().cols().slots();
        Frame whole = Frame.unfolded(left, right, swept.report().rank(), units.value());
        double[] rowSpread = whole.rows().spread();
        double[] colSpread = whole.cols().spread();
        frame = withOffsets(rowSpread, new double[left.rows()], colSpread, new double[right.rows()]);
        svd = Svd.ofProductPrecisely(
                left.withRank(left.rank())
                        .scaleRows(row -> 1 / rowSpread[row])
                        .scaleColumns(c -> c == left.rank() - 2
                                ? 1 / units.value()
                                : c < left.rank() - 2 ? 1 / units.factor() : 1),
                right.withRank(left.rank())
                        .scaleRows(col -> 1 / colSpread[col])
                        .scaleColumns(c -> c == left.rank() - 1
                                ? 1 / units.value()
                                : c < left.rank() - 2 ? 1 / units.factor() : 1));
        spread = Math.min(resolution / units.value() / SweepEngine.RESOLUTION, 1);
        int found = Sizes.countAbove(
                svd.values(), RESOLVED * resolution / units.value() * Math.sqrt((double) left.rows() * right.rows()));
        rank = Math.max(1, Math.min(found, Math.min(left.rows(), right.rows())));
    }

    /** Returns the sweep's spreads, without its offsets. */
    Frame frame() {
        return frame;
    }

    int rank() {
        return rank;
    }

    /** Returns how much the values vary, in the fit's units. */
    double spread() {
        return spread;
    }

    boolean isClean() {
        return IntStream.range(0, residuals.size()).allMatch(i -> Math.abs(residuals.surprise(i)) < GROSS);
    }

    double[] point(Descent descent) {
        return svd.balanced(descent.objective().shape());
    }

    /** Returns the same fit at the user's rank. If that is lower, the rest are offsets, and are taken out again. */
    Minimum atRank(Minimum fitted, int asked, Finish finish) {
        if (asked >= rank) {
            return asked == rank
                    ? fitted
                    : finish.fit(fitted.loss().kind(), frame, asked, Starts.resized(fitted.shape(), fitted.point()));
        }
        Centred parts =
                Centred.of(fitted.shape().left(fitted.point()), fitted.shape().right(fitted.point()));
        Frame offsets = withOffsets(
                frame.rows().spread(), parts.rowOffsets(), frame.cols().spread(), parts.colOffsets());
        Svd centred = Svd.ofProductPrecisely(parts.left(), parts.right());
        return finish.fit(
                fitted.loss().kind(),
                offsets,
                asked,
                descent -> centred.balanced(descent.objective().shape()));
    }

    private static Frame withOffsets(double[] rowSpread, double[] rowOffset, double[] colSpread, double[] colOffset) {
        Frame plain = Frame.plain(rowSpread.length, colSpread.length);
        boolean isPlain =
                Stream.of(rowSpread, colSpread).flatMapToDouble(Arrays::stream).allMatch(value -> value == 1)
                        && Sizes.max(rowOffset) + Sizes.max(colOffset) == 0;
        return new Frame(
                isPlain,
                new Frame.Margin(rowSpread, rowOffset, plain.rows().noise()),
                new Frame.Margin(colSpread, colOffset, plain.cols().noise()));
    }
}
