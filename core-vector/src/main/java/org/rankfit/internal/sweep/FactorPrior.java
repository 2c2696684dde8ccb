package org.rankfit.internal.sweep;

/** What is believed of a line before its own cells are seen: independent Gaussian lanes. It knows no cells. */
interface FactorPrior {

    /** Writes the mean of each lane. */
    void mean(int line, double[] out);

    /** Returns the precision of each lane, for reading only. */
    double[] precisions();

    /**
     * Fits the prior to the beliefs, by empirical Bayes.
     *
     * @param slack is added to each component's variance, so that a weak one does not die before it can grow
     */
    void learn(Beliefs beliefs, double slack);
}
