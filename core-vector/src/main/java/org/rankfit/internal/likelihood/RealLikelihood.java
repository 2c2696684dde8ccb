package org.rankfit.internal.likelihood;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Real values: an entry plus noise of some density. The left-out error e has the variance s² = noise + doubt, and
 * x = e/s follows the density. Judged by its own residual instead, an outlier in a short row would bend the row and hide.
 */
public final class RealLikelihood implements Likelihood {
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
        float[] x = sample.scratch(0);
        float[] y = sample.scratch(1);
        double curvature = 0;
        for (float step : new float[] {STEP, -STEP}) {
            shift(sample.surprise, step, x, sample.size);
            density.slopes(x, y, 0, sample.size);
            curvature += sample.sum(y) / (2 * step);
        }
        density.slopes(sample.surprise, y, 0, sample.size);
        square(y, sample.size);
        double squares = sample.sum(y);
        density.trusts(sample.surprise, y, 0, sample.size);
        double trust = sample.sum(y);
        // One ordinary error's worth keeps a handful of errors from claiming any precision.
        float found = (float) ((Math.max(curvature, 0) + 1) / (squares + 1));
        // Under a loss that rejects nothing, a huge error comes and goes with its own doubt, and the gain must not.
        gain = gross == null ? Math.min(found, FASTEST_RISE * gain) : found;
        information = (float) (gain * (Math.max(curvature, 0) + 1) / (trust + 1));
    }

    private static void shift(float[] x, float step, float[] out, int count) {
        for (int k = 0; k < count; k++) {
            out[k] = x[k] + step;
        }
    }

    private static void square(float[] x, int count) {
        for (int k = 0; k < count; k++) {
            x[k] *= x[k];
        }
    }

    /** Each step is a short loop with no branch, which the compiler turns into vector code. */
    @Override
    public void respond(Batch cells, int from, int to) {
        float[] inverses = cells.scratch(0);
        float[] sound = cells.scratch(1);
        float[] trusts = cells.scratch(2);
        float[] noises = cells.scratch(3);
        standardise(cells, inverses, noises, from, to);
        if (gross == null) {
            Arrays.fill(sound, from, to, 1);
        } else {
            gross.soundness(cells, inverses, sound, from, to);
        }
        density.trusts(cells.surprise, trusts, from, to);
        density.slopes(cells.surprise, cells.slope, from, to);
        setPrecisions(cells.precision, noises, cells.doubt, sound, trusts, from, to);
        setSlopes(cells, inverses, noises, sound, trusts, from, to);
    }

    /** Sets each error's inverse deviation, its surprise and its share, and the noise that the stand-in starts from. */
    private static void standardise(Batch cells, float[] inverses, float[] noises, int from, int to) {
        float[] shares = cells.share;
        for (int k = from; k < to; k++) {
            shares[k] = cells.noise[k] / cells.weight[k];
            noises[k] = shares[k] + LEAST_NOISE * cells.doubt[k];
        }
        for (int k = from; k < to; k++) {
            inverses[k] = 1 / (float) Math.sqrt(noises[k] + cells.doubt[k]);
        }
        for (int k = from; k < to; k++) {
            cells.surprise[k] = (cells.value[k] - cells.estimate[k]) * inverses[k];
            shares[k] = shares[k] * inverses[k] * inverses[k];
        }
    }

    private void setPrecisions(
            float[] out, float[] noises, float[] doubts, float[] sound, float[] trusts, int from, int to) {
        float spread = 1 / information;
        float relief = Math.max(1 - spread, 0);
        for (int k = from; k < to; k++) {
            float least = noises[k] * (spread / MOST_SHARPENING);
            float excess = noises[k] * spread - doubts[k] * relief - least;
            // Half of a number plus its size is its positive part.
            float sharpened = least + 0.5f * (excess + Math.abs(excess));
            out[k] = sound[k] * trusts[k] / (sharpened + loosening(sound[k], doubts[k]));
        }
    }

    /** The noise's shape shows only as far as the noise makes up the error. The rest reweights least squares. */
    private void setSlopes(
            Batch cells, float[] inverses, float[] noises, float[] sound, float[] trusts, int from, int to) {
        float blunting = Math.max(1 / information, 1);
        float[] doubts = cells.doubt;
        float[] reweighted = trusts;
        for (int k = from; k < to; k++) {
            float trust = sound[k] * trusts[k];
            reweighted[k] = trust
                    * (cells.value[k] - cells.estimate[k])
                    / (noises[k] * blunting + loosening(sound[k], doubts[k]) + trust * doubts[k]);
        }
        float[] slopes = cells.slope;
        float[] shares = cells.share;
        float scale = gain;
        for (int k = from; k < to; k++) {
            float shaped = inverses[k] * scale * sound[k] * slopes[k];
            slopes[k] = reweighted[k] + shares[k] * (shaped - reweighted[k]);
            shares[k] *= sound[k];
        }
    }

    /** A doubtful cell is held more loosely still, so that a run of them cannot agree among themselves. */
    private static float loosening(float sound, float doubt) {
        return (1 - sound) * (1 - sound) * (1 - sound) * doubt;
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
