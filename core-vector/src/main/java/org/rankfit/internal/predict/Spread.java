package org.rankfit.internal.predict;

import java.util.Arrays;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Side;
import org.rankfit.spi.Kernels;

/**
 * How the rows of one factor vary, which is all that is known of a row that was never measured: the mean plus the
 * columns of {@code axes}, each times a standard normal number.
 */
@SuppressWarnings("ArrayRecordComponent")
record Spread(double[] mean, Factor axes) {

    /** So many rows show how far another may lie from their mean. */
    private static final int ENOUGH_ROWS = 10;

    /** The mean counts as one more deviation, or the rows would rule out every direction but their own differences. */
    static Spread generous(Side side, Kernels kernels) {
        return of(side, true, new double[side.slots().rank()], kernels);
    }

    /** Returns the rows' own spread if there are enough of them, so that a level which they share does not widen it. */
    static Spread typical(Side side, Kernels kernels) {
        return of(
                side, side.slots().rows() < ENOUGH_ROWS, new double[side.slots().rank()], kernels);
    }

    /** Returns the spread of rows that are a posterior's means, which are each uncertain by these deviations. */
    static Spread ofBeliefs(Side side, double[] within, Kernels kernels) {
        return of(side, false, within, kernels);
    }

    private static Spread of(Side side, boolean meanDeviates, double[] within, Kernels kernels) {
        Factor slots = side.slots();
        double[] mean = side.row(-1);
        // The columns that carry offsets have other units than the components, so each is scaled on its own.
        double[] units = slots.columnSizes();
        Arrays.setAll(units, c -> Math.max(Math.max(units[c], within[c]), Double.MIN_NORMAL));
        Factor deviations = Factor.zeros(slots.rows() + (meanDeviates ? 1 : 0), slots.rank());
        for (int row = 0; row < deviations.rows(); row++) {
            for (int c = 0; c < mean.length; c++) {
                deviations.set(row, c, (row < slots.rows() ? slots.get(row, c) - mean[c] : mean[c]) / units[c]);
            }
        }
        Factor scatter = deviations.gram(kernels);
        for (int c = 0; c < mean.length; c++) {
            scatter.set(c, c, scatter.get(c, c) + slots.rows() * (within[c] / units[c]) * (within[c] / units[c]));
        }
        Eigen eigen = Eigen.of(scatter);
        return new Spread(
                mean,
                eigen.vectors()
                        .scaleColumns(c -> Math.sqrt(Math.max(eigen.values()[c], 0) / slots.rows()))
                        .scaleRows(c -> units[c]));
    }

    /** Returns the standard deviation of an unknown row's product with a vector. */
    double deviationAlong(double[] vector, Kernels kernels) {
        return Sizes.rms(
                        Factor.of(vector, 1, vector.length).times(axes, kernels).values())
                * Math.sqrt(vector.length);
    }

    /** Returns the standard deviation of the product of the deviations of two unknown rows. */
    double deviationAlong(Spread other, Kernels kernels) {
        return Sizes.rms(axes.transposeTimes(other.axes, kernels).values()) * mean.length;
    }
}
