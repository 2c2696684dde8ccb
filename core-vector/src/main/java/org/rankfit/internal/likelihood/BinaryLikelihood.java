package org.rankfit.internal.likelihood;

import org.rankfit.internal.loss.Link;

/** Outcomes of 0 and 1, where a link turns the entry into the chance of a 1. A weight counts an outcome so many times. */
public final class BinaryLikelihood implements Likelihood {
    /** A cell that the model is sure of still holds it by this share of the most that one can, or steps are unbounded. */
    private static final double LEAST_CURVATURE = 0.12;

    private static final double LOGISTIC_CURVATURE = 0.25;
    private static final double PROBIT_CURVATURE = 2 / Math.PI;

    private final Link link;

    /** Takes the logistic or the probit link. */
    public BinaryLikelihood(Link link) {
        this.link = link;
    }

    /**
     * Returns κ, such that the link's mean over a Gaussian is its value at κ·centre. That is exact for the probit, and
     * close for the logistic function (MacKay, 1992).
     */
    public static double moderation(Link link, double doubt) {
        return 1 / Math.sqrt(1 + (link == Link.PROBIT ? 1 : Math.PI / 8) * doubt);
    }

    @Override
    public void respond(Batch cells, int from, int to) {
        for (int k = from; k < to; k++) {
            double kappa = moderation(link, cells.doubt[k]);
            double entry = kappa * cells.estimate[k];
            double chance = link.mean(entry);
            double variance = chance * (1 - chance);
            double rise = link == Link.PROBIT ? StrictMath.exp(-entry * entry / 2) / Math.sqrt(2 * Math.PI) : variance;
            double least = LEAST_CURVATURE * (link == Link.PROBIT ? PROBIT_CURVATURE : LOGISTIC_CURVATURE);
            answer(
                    cells,
                    k,
                    kappa * rise / variance * (cells.value[k] - chance),
                    kappa * kappa * Math.max(rise * rise / variance, least));
        }
    }

    /** Answers for an outcome whose loss has this slope and curvature in its left-out estimate. */
    static void answer(Batch cells, int cell, double slope, double curvature) {
        double precision = cells.weight[cell] * curvature / (1 - curvature * cells.doubt[cell]);
        cells.precision[cell] = (float) precision;
        cells.slope[cell] = (float) (slope / curvature * precision / (1 + precision * cells.doubt[cell]));
        cells.surprise[cell] = 0;
        cells.share[cell] = 0;
    }

    @Override
    public double loss(Batch cells, int cell) {
        double chance = link.mean(moderation(link, cells.doubt[cell]) * cells.estimate[cell]);
        return -StrictMath.log(1 - Math.abs(cells.value[cell] - chance));
    }

    @Override
    public double rarity(Batch cells, int cell) {
        return Math.copySign(Math.sqrt(2 * loss(cells, cell)), cells.value[cell] - 0.5);
    }
}
