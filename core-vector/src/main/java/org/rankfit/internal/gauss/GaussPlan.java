package org.rankfit.internal.gauss;

import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Machine;

/**
 * The Gauss transform G(x) = Σ q_j·exp(−((x − x_j)/h)²) at the points x_j themselves. Set the points once, then
 * transform any number of charges q. A plan keeps its workspace, and serves one caller at a time.
 */
public interface GaussPlan {

    /** Returns a plan that visits every pair. */
    static GaussPlan exact() {
        return new ExactPlan();
    }

    /** Returns a plan that takes linear time, and whose sums and slopes have about this relative error. */
    static GaussPlan linear(double tolerance) {
        return new LinearPlan(tolerance);
    }

    /**
     * Sets the points and the bandwidth h. The array must stay as it is for as long as its sums are asked for.
     *
     * @throws IllegalArgumentException if a point is not finite
     */
    void setPoints(Machine machine, double[] points, double bandwidth);

    /**
     * Sets G and its first two derivatives by x/h at each point, the point's own charge included. Null charges are all
     * 1, and a null result is not wanted. No two of the arrays are the same.
     */
    void transform(
            Machine machine,
            double @Nullable [] charges,
            double @Nullable [] values,
            double @Nullable [] slopes,
            double @Nullable [] curves);

    /** Returns −factor·Σ log(G(x_i) + floor) for charges of 1, and sets its gradient by the points unless null. */
    double logDensity(Machine machine, double floor, double factor, double @Nullable [] gradient);

    /**
     * Sets ((w·S′)² − w·S″ − G″[w] − 4w)/h², where S = G[1], w = 1/(S + floor) and 4w removes each point's pair with
     * itself. That is the diagonal of {@link #logDensity}'s Hessian but for Σ_j (w_j·k′_ij)², which is small wherever
     * points have many neighbours.
     */
    void curvature(Machine machine, double floor, double[] out);
}
