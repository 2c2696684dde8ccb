package org.rankfit.spi;

/** A smooth function of a whole matrix, which arrives row by row in one array. One fit calls it from one thread. */
@FunctionalInterface
public interface MatrixFunction {

    /** Returns the value, and writes its derivative in each entry into {@code gradient}. */
    double evaluate(double[] matrix, double[] gradient);

    /**
     * Writes the Hessian at {@code matrix} times {@code direction} into {@code product}. The default takes central
     * differences of the gradient.
     */
    default void hessianProduct(double[] matrix, double[] direction, double[] product) {
        CentralDifference.hessianProduct(this::evaluate, matrix, direction, product);
    }
}
