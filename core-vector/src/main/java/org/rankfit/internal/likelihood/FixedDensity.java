package org.rankfit.internal.likelihood;

import org.rankfit.internal.loss.HuberLoss;

/** The densities of the fixed losses. Each one's trust is ψ(x)/x, so a sweep reweights least squares. */
public enum FixedDensity implements NoiseDensity {
    GAUSSIAN,
    HUBER,
    CAUCHY,
    L1;

    /** Cauchy's width for 95% efficiency under Gaussian noise. */
    private static final float CAUCHY_WIDTH = 2.4f;

    /** Left-out errors are blurred by the estimate's own error, and so is the L1 loss's corner. */
    private static final float L1_WIDTH = 0.3f;

    @Override
    public boolean rejectsGrossErrors() {
        return this == CAUCHY;
    }

    @Override
    public float slope(float x) {
        return x * trust(x);
    }

    @Override
    public float trust(float x) {
        return switch (this) {
            case GAUSSIAN -> 1;
            case HUBER -> (float) (HuberLoss.USUAL_WIDTH / Math.max(Math.abs(x), HuberLoss.USUAL_WIDTH));
            case CAUCHY -> 1 / (1 + x * x / (CAUCHY_WIDTH * CAUCHY_WIDTH));
            case L1 -> 1 / (float) Math.sqrt(1 + x * x / (L1_WIDTH * L1_WIDTH));
        };
    }
}
