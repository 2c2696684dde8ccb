package org.rankfit.internal.loss;

/**
 * A loss, summed over the measurements. Residuals here are predicted minus measured, so that a slope in a residual is
 * also the slope in its prediction. Every other method must get the residuals that {@link #evaluate} saw last.
 */
public interface LossTerm {

    /** Returns the loss, and writes its derivative ψ in each residual. */
    double evaluate(double[] residuals, double[] slopes);

    /** Writes each residual's curvature ψ′, the Hessian's diagonal. */
    void curvature(double[] residuals, double[] out);

    /** Writes the Hessian times a direction. */
    void hessianProduct(double[] residuals, double[] direction, double[] out);

    /** Writes positive stand-ins for the curvature, for a preconditioner. */
    default void weights(double[] residuals, double[] out) {
        curvature(residuals, out);
        double sum = 0;
        for (double curvature : out) {
            sum += Math.max(curvature, 0);
        }
        // A tenth of the mean keeps a row whose residuals all lie on concave ground from taking a huge step.
        double floor = 0.1 * sum / out.length;
        for (int i = 0; i < out.length; i++) {
            out[i] = 0.9 * Math.max(out[i], 0) + floor;
        }
    }
}
