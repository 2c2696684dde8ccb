package org.rankfit.internal.model;

import java.util.List;

/**
 * How a fit went, in the data's own units.
 *
 * @param colErrors the typical error in each column of a table, by slot; empty for a matrix
 */
@SuppressWarnings("ArrayRecordComponent")
public record Report(
        int measurements,
        int rank,
        int effectiveRank,
        double[] singularValues,
        String backend,
        boolean converged,
        int iterations,
        double objective,
        double trainRmse,
        double noiseScale,
        double[] colErrors,
        List<Decision> decisions,
        List<Attempt> trials,
        List<String> warnings) {

    public Report withErrors(double newTrainRmse, double newNoiseScale, double[] newColErrors) {
        return new Report(
                measurements,
                rank,
                effectiveRank,
                singularValues,
                backend,
                converged,
                iterations,
                objective,
                newTrainRmse,
                newNoiseScale,
                newColErrors,
                decisions,
                trials,
                warnings);
    }

    public Report with(
            int newMeasurements, List<Decision> newDecisions, List<Attempt> newTrials, List<String> newWarnings) {
        return new Report(
                newMeasurements,
                rank,
                effectiveRank,
                singularValues,
                backend,
                converged,
                iterations,
                objective,
                trainRmse,
                noiseScale,
                colErrors,
                List.copyOf(newDecisions),
                List.copyOf(newTrials),
                List.copyOf(newWarnings));
    }

    public Report withSingularValues(double[] values) {
        return new Report(
                measurements,
                rank,
                effectiveRank,
                values,
                backend,
                converged,
                iterations,
                objective,
                trainRmse,
                noiseScale,
                colErrors,
                decisions,
                trials,
                warnings);
    }
}
