package org.rankfit.spark;

import java.util.List;
import org.rankfit.Choice;
import org.rankfit.Trial;

/** How a fit went. Each figure means what it does in a {@link org.rankfit.Fit}, but none needs the factors on the driver. */
public record RankfitSummary(
        long users,
        long items,
        long measurements,
        long outliers,
        int rank,
        int effectiveRank,
        String loss,
        String backend,
        boolean converged,
        int iterations,
        double objective,
        double trainRmse,
        double noiseScale,
        List<Choice> choices,
        List<Trial> trials,
        List<String> warnings) {}
