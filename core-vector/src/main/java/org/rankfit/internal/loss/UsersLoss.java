package org.rankfit.internal.loss;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import org.rankfit.spi.LossFunction;

/** A user's loss, which sees residuals as measured minus predicted, in the user's order and units. */
public final class UsersLoss implements LossTerm {

    private final LossFunction function;
    private final IntUnaryOperator userIndex;
    private final int userCount;
    private final double unit;

    /** Of the user's {@code userCount} measurements, any that are not fitted have a residual of zero. */
    public UsersLoss(LossFunction function, IntUnaryOperator userIndex, int userCount, double unit) {
        this.userCount = userCount;
        this.function = function;
        this.userIndex = userIndex;
        this.unit = unit;
    }

    @Override
    public double evaluate(double[] residuals, double[] slopes) {
        double[] gradient = new double[userCount];
        double value = function.evaluate(toUser(residuals), gradient);
        fromUser(gradient, slopes);
        for (int i = 0; i < gradient.length && Double.isFinite(value); i++) {
            if (!Double.isFinite(gradient[i])) {
                throw new IllegalArgumentException(
                        "the loss function gave " + gradient[i] + " as the slope of residual " + i);
            }
        }
        return value;
    }

    /** Hutchinson's estimate s·(H s) for random signs s. It is exact for a loss with one term for each residual. */
    @Override
    public void curvature(double[] residuals, double[] out) {
        SplittableRandom random = new SplittableRandom(0);
        double[] signs = new double[residuals.length];
        Arrays.setAll(signs, i -> random.nextBoolean() ? 1 : -1);
        hessianProduct(residuals, signs, out);
        Arrays.setAll(out, i -> out[i] * signs[i]);
    }

    @Override
    public void hessianProduct(double[] residuals, double[] direction, double[] out) {
        double[] product = new double[userCount];
        function.hessianProduct(toUser(residuals), toUser(direction), product);
        fromUser(product, out);
    }

    private double[] toUser(double[] own) {
        double[] users = new double[userCount];
        for (int i = 0; i < own.length; i++) {
            users[userIndex.applyAsInt(i)] = -unit * own[i];
        }
        return users;
    }

    /** The transpose of {@link #toUser}. */
    private void fromUser(double[] users, double[] own) {
        Arrays.setAll(own, i -> -unit * users[userIndex.applyAsInt(i)]);
    }
}
