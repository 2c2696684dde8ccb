package org.rankfit.internal.bayes;

import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.loss.Link;

/** Outcomes of 0 and 1 with log odds x, by the slope and curvature of their loss, averaged over the belief in x. */
public final class BinaryLikelihood implements Likelihood {

    /** A cell that the model is sure of still holds it a little, or its row's steps would be unbounded. */
    private static final double LEAST_CURVATURE = 0.02;

    private final double[] outcomes;
    private final IntToDoubleFunction weight;

    public BinaryLikelihood(double[] outcomes, IntToDoubleFunction weight) {
        this.outcomes = outcomes;
        this.weight = weight;
    }

    @Override
    public double approximate(Sites sites) {
        double loss = 0;
        for (int i = 0; i < outcomes.length; i++) {
            // The logistic function's mean over a Gaussian is near its value at κ times the centre (MacKay, 1992).
            double kappa = 1 / Math.sqrt(1 + Math.PI * sites.variances()[i] / 8);
            double probability = Link.LOGISTIC.mean(kappa * sites.means()[i]);
            double curvature = Math.max(kappa * probability * (1 - probability), LEAST_CURVATURE);
            double count = weight.applyAsDouble(i);
            sites.precisions()[i] = count * curvature;
            sites.pulls()[i] = count * (curvature * sites.means()[i] + outcomes[i] - probability);
            loss -= count * Math.log(1 - Math.abs(outcomes[i] - probability));
        }
        return loss;
    }
}
