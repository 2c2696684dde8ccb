package org.rankfit.internal.bayes;

/** How measurements depend on the model. */
public interface Likelihood {

    /** Replaces the sites' stand-ins to suit their means and variances, and returns the summed loss at the means. */
    double approximate(Sites sites);

    /** Returns the variance of a row's noise, which a column's multiplies. */
    default double rowVariance(int row) {
        return 1;
    }

    default double colVariance(int col) {
        return 1;
    }
}
