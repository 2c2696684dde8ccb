package org.rankfit.internal.model;

import org.rankfit.internal.solver.Outcome;

/**
 * What an engine returns, in the user's units.
 *
 * @param report all but the backend's decision, and the warnings that any fit of these data would get
 * @param isBlind whether held-out measurements showed the model to be no better than a constant
 */
public record Estimate(
        Model model,
        Criterion criterion,
        Uncertainty uncertainty,
        Report report,
        Residuals residuals,
        Outcome outcome,
        boolean isBlind) {

    public Estimate with(Report newReport) {
        return new Estimate(model, criterion, uncertainty, newReport, residuals, outcome, isBlind);
    }
}
