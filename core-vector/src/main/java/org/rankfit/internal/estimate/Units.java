package org.rankfit.internal.estimate;

import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.operator.Operator;

/**
 * The fit divides the values and the operator by powers of four, which brings both near 1 and rounds nothing. So no
 * square overflows, and thresholds can be plain numbers.
 */
record Units(double value, double operator) {

    /** Beyond this many times the typical value, the square of a residual over a small width would overflow. */
    static final double LARGEST_VALUE = 1e60;

    static Units of(double[] values, Operator operator) {
        return new Units(Sizes.unitNear(Sizes.typical(values)), operator.unit());
    }

    double[] scaled(double[] values) {
        double[] scaled = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            scaled[i] = Math.max(-LARGEST_VALUE, Math.min(values[i] / value, LARGEST_VALUE));
        }
        return scaled;
    }

    /** Returns the unit of a factor's entries. */
    double factor() {
        return Math.sqrt(value) / Math.sqrt(operator);
    }

    /** Returns the user's value of a loss. */
    double objective(double scaled, LossKind loss) {
        return Math.scalb(scaled, loss.degree * Math.getExponent(value));
    }

    /** Returns the user's value of a ridge, whose unit is the loss's over the factors' squared. */
    double userRidge(double scaled, LossKind loss) {
        return Math.scalb(scaled, ridgeExponent(loss));
    }

    double scaledRidge(double ridge, LossKind loss) {
        return Math.min(Math.scalb(ridge, -ridgeExponent(loss)), LARGEST_VALUE);
    }

    private int ridgeExponent(LossKind loss) {
        return (loss.degree - 1) * Math.getExponent(value) + Math.getExponent(operator);
    }
}
