package org.rankfit.spi;

/** Watches a fit, and may end it early. It is called on the thread that called {@code fit}. */
@FunctionalInterface
public interface Progress {

    /**
     * Called after each step of the solver.
     *
     * @param stage a few words on what the fit is doing, for people to read
     * @param iteration the steps taken so far, over all stages
     * @param objective the objective's value; each stage has an objective of its own
     * @return true to go on, or false to get the fit as it stands, marked as not converged
     */
    boolean keepGoing(String stage, int iteration, double objective);
}
