package org.rankfit.spi;

/**
 * A smooth loss of the whole vector of residuals, measured minus predicted, in the order and units of the problem's
 * values. It is a sum over measurements, not a mean. One fit calls it from one thread.
 */
@FunctionalInterface
public interface LossFunction {

    /** Returns the loss, and writes its derivative in each residual into {@code gradient}. */
    double evaluate(double[] residuals, double[] gradient);

    /**
     * Writes the Hessian at {@code residuals} times {@code direction} into {@code product}. The default takes central
     * differences of the gradient.
     */
    default void hessianProduct(double[] residuals, double[] direction, double[] product) {
        CentralDifference.hessianProduct(this, residuals, direction, product);
    }
}
