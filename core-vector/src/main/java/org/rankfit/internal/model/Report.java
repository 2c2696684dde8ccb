package org.rankfit.internal.model;

import java.util.List;

/** How a fit went, in the data's own units. */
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
        List<Decision> decisions,
        List<Attempt> trials,
        List<String> warnings) {}
