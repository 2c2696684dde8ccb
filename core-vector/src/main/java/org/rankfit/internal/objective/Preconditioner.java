package org.rankfit.internal.objective;

/** A cheap, positive definite stand-in for the inverse of an objective's Hessian. */
public interface Preconditioner {

    /** Sets {@code out}, which must not be {@code in}, to this times {@code in}. */
    void apply(double[] in, double[] out);
}
