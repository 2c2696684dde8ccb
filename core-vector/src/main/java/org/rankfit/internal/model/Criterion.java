package org.rankfit.internal.model;

import org.rankfit.internal.objective.GramPenalty;

/**
 * The objective that a fit minimised last, in the user's units: all that it takes to build it again.
 *
 * @param rowNoise what each row's residuals were divided by, by slot; empty if every cell counted alike
 * @param averaged whether the fit is a posterior's mean, which this objective only approximates
 */
@SuppressWarnings("ArrayRecordComponent")
public record Criterion(
        Tuned loss, double[] ridge, GramPenalty penalty, double[] rowNoise, double[] colNoise, boolean averaged) {

    public Criterion withNoise(double[] newRowNoise, double[] newColNoise) {
        return new Criterion(loss, ridge, penalty, newRowNoise, newColNoise, averaged);
    }
}
