package org.rankfit.internal.recipe;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.operator.Operator;

/**
 * The fit divides the values, the operator and the weights' roots by powers of four, which brings each near 1 and
 * rounds nothing. So no square overflows, and thresholds can be plain numbers.
 */
public record Units(double value, double operator, double rootWeight) {

    /** Beyond this many times the typical value, the square of a residual over a small width would overflow. */
    public static final double LARGEST_VALUE = 1e60;

    /** The unit is at most so many times the values' spread, or all their variation would pass for rounding. */
    private static final double UNITS_PER_SPREAD = 1e3;

    /** And at least this share of their size, or their rounding would pass for variation. */
    private static final double SMALLEST_SHARE = 1e-6;

    /** So many values show the spread's order of magnitude. */
    private static final int SPREAD_SAMPLE = 1024;

    /** Behind a link the values have no unit, and a likelihood's weights are counts. */
    public static Units of(Data data, Operator operator, LossSpec loss) {
        double[] weights = data.weights();
        return new Units(
                Sizes.unitNear(loss.link() == Link.IDENTITY ? size(data.values()) : loss.deviation()),
                operator.unit(),
                weights == null || loss.kind().isLikelihood() ? 1 : Sizes.unitNear(Math.sqrt(Sizes.typical(weights))));
    }

    /** Returns the typical value, or less where the values differ only in their late digits, as timestamps do. */
    public static double size(double[] values) {
        double typical = Sizes.typical(values);
        double[] sample = Sizes.sample(values.length, SPREAD_SAMPLE, i -> values[i] / typical);
        double centre = Sizes.median(sample);
        Arrays.setAll(sample, i -> sample[i] - centre);
        return Sizes.max(sample) == 0
                ? typical
                : typical * Math.max(SMALLEST_SHARE, Math.min(UNITS_PER_SPREAD * Sizes.typical(sample), 1));
    }

    /** The combined loss adds squares in the user's units to a loss that has none, so the fit cannot rescale them. */
    public void requireFor(LossKind loss) {
        double unit = residual();
        if (loss == LossKind.COMBINED && Math.max(unit, 1 / unit) > LARGEST_VALUE) {
            throw new IllegalArgumentException(
                    "the combined loss squares the values in their own units, and values near "
                            + Figures.of(unit) + " are too " + (unit > 1 ? "large" : "small")
                            + " for that; change their units, or use the kernel loss");
        }
    }

    double[] scaled(double[] values) {
        double[] scaled = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            double size = values[i] / value;
            scaled[i] = Math.abs(size) > LARGEST_VALUE ? Math.copySign(LARGEST_VALUE, size) : size;
        }
        return scaled;
    }

    /** Returns the unit of a factor's entries. */
    public double factor() {
        return Math.sqrt(value) / Math.sqrt(operator);
    }

    /** Returns the unit of a weighted residual. */
    public double residual() {
        return value * rootWeight;
    }

    /** Returns the user's value of the objective, or of a derivative of some order by the factors. */
    public double toUser(double scaled, LossKind loss, int order) {
        return Math.scalb(scaled, exponent(loss, order));
    }

    /** The inverse of {@link #toUser}. A ridge has the unit of a second derivative, a Gram penalty that of a fourth. */
    double fromUser(double users, LossKind loss, int order) {
        return Math.min(Math.scalb(users, -exponent(loss, order)), LARGEST_VALUE);
    }

    private int exponent(LossKind loss, int order) {
        return loss.degree() * (Math.getExponent(value) + Math.getExponent(rootWeight))
                - order * Math.getExponent(factor());
    }
}
