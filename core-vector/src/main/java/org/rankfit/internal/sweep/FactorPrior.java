package org.rankfit.internal.sweep;

import java.io.Serializable;
import org.rankfit.internal.partitions.Totals;

/** What is believed of a line before its own cells are seen: independent Gaussian lanes. It knows no cells. */
interface FactorPrior extends Serializable {

    /** Writes the mean of each lane. */
    void mean(int line, double[] out);

    /** Returns the precision of each lane, for reading only. */
    double[] precisions();

    /** Returns the sums over a partition's own lines that the prior is learned from. */
    Totals sums(Beliefs beliefs);

    /**
     * Returns the prior that fits the sums of all the partitions, by empirical Bayes.
     *
     * @param offset the lane of the side's offset
     * @param slack is added to each component's variance, so that a weak one does not die before it can grow
     */
    FactorPrior learned(Totals sums, int offset, double slack);
}
