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
        double mean = sum / out.length;
        for (int i = 0; i < out.length; i++) {
            out[i] = weight(out[i], mean);
        }
    }

    /**
     * A tenth of the mean positive curvature keeps a row whose residuals all lie on concave ground from a huge step.
     */
    static double weight(double curvature, double mean) {
        return 0.9 * Math.max(curvature, 0) + 0.1 * mean;
    }
}
