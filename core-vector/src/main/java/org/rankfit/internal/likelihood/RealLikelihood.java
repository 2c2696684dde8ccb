package org.rankfit.internal.likelihood;

import org.jspecify.annotations.Nullable;

/**
 * Real values: an entry plus noise of some density. The left-out error e has the variance s² = noise + doubt, and
 * x = e/s follows the density. Judged by its own residual instead, an outlier in a short row would bend the row and hide.
 */
public final class RealLikelihood implements Likelihood {
    private static final long serialVersionUID = 1;

    /** Half the step of the central difference that gives the mean curvature. */
    private static final float STEP = 0.05f;

    /** A cell's stand-in is at most so many times as precise as the density's information says. */
    private static final float MOST_SHARPENING = 2;

    private static final float FASTEST_RISE = 1.5f;

    /** This share of a cell's doubt counts as noise. A surer stand-in would round its left-out estimate away. */
    private static final float LEAST_NOISE = 1e-3f;

    /** The degrees of freedom of the Student's t that scores errors, whatever density was fitted. */
    private static final double SCORE_FREEDOM = 4;

    /** That density at zero. */
    private static final double SCORE_PEAK = 0.375;

    private final NoiseDensity density;
    private final @Nullable GrossErrors gross;

    /** E ψ′/E ψ² turns the loss into a log density; times E ψ′ it is the information that an error carries. */
    private float gain = 1;

    private float information = 1;

    public RealLikelihood(NoiseDensity density) {
        this.density = density;
        gross = density.rejectsGrossErrors() ? new GrossErrors() : null;
    }

    @Override
    public void learn(Batch sample, boolean settled) {
        respond(sample, 0, sample.size);
        if (gross != null) {
            gross.learn(sample);
            respond(sample, 0, sample.size);
        }
        density.learn(sample, settled);
        double curvature = 0;
        double squares = Double.MIN_NORMAL;
        double trust = Double.MIN_NORMAL;
        for (int k = 0; k < sample.size; k++) {
            float x = sample.surprise[k];
            float slope = density.slope(x);
            curvature += sample.share[k] * (density.slope(x + STEP) - density.slope(x - STEP)) / (2 * STEP);
            squares += sample.share[k] * slope * slope;
            trust += sample.share[k] * density.trust(x);
        }
        // One ordinary error's worth keeps a handful of errors from claiming any precision.
        float found = (float) ((Math.max(curvature, 0) + 1) / (squares + 1));
        // Under a loss that rejects nothing, a huge error comes and goes with its own doubt, and the gain must not.
        gain = gross == null ? Math.min(found, FASTEST_RISE * gain) : found;
        information = (float) (gain * (Math.max(curvature, 0) + 1) / (trust + 1));
    }

    @Override
    public void respond(Batch cells, int from, int to) {
        float spread = 1 / information;
        float blunting = Math.max(spread, 1);
        for (int k = from; k < to; k++) {
            float own = cells.noise[k] / cells.weight[k];
            float doubt = cells.doubt[k];
            float noise = own + LEAST_NOISE * doubt;
            float inverse = 1 / (float) Math.sqrt(noise + doubt);
            float error = cells.value[k] - cells.estimate[k];
            float x = error * inverse;
            float share = own * inverse * inverse;
            float sound = gross == null ? 1 : gross.soundness(cells.value[k], x, inverse);
            float trust = sound * density.trust(x);
            // A doubtful cell is held more loosely still, so that a run of them cannot agree among themselves.
            float loose = (1 - sound) * (1 - sound) * (1 - sound) * doubt;
            float sharpened = noise * spread - (spread < 1 ? doubt * (1 - spread) : 0);
            float least = noise * spread / MOST_SHARPENING;
            cells.precision[k] = trust / ((sharpened > least ? sharpened : least) + loose);
            // The noise's shape shows only as far as the noise makes up the error. The rest reweights least squares.
            float shaped = inverse * gain * sound * density.slope(x);
            float reweighted = trust * error / (noise * blunting + loose + trust * doubt);
            cells.slope[k] = reweighted + share * (shaped - reweighted);
            cells.surprise[k] = x;
            cells.share[k] = sound * share;
        }
    }

    @Override
    public double loss(Batch cells, int cell) {
        double x = cells.surprise[cell];
        double variance = cells.noise[cell] / cells.weight[cell] + cells.doubt[cell];
        double closeness = SCORE_FREEDOM / (SCORE_FREEDOM + x * x);
        double sound = SCORE_PEAK * closeness * closeness * Math.sqrt(closeness / variance);
        return -StrictMath.log((gross == null ? sound : gross.mixed(sound, cells.value[cell])) + Double.MIN_NORMAL);
    }
}
