package org.rankfit.internal.bayes;

import org.rankfit.internal.loss.HuberLoss;
import org.rankfit.internal.model.LossKind;

/** The shapes that a table's noise may be given. */
public enum NoiseShape {
    GAUSSIAN("Gaussian noise", LossKind.SQUARED, 0),
    LIGHT_TAILS("gross errors and light tails", LossKind.CAUCHY, 31),
    HEAVY_TAILS("gross errors and heavy tails", LossKind.CAUCHY, 7),
    HUBER("Huber's loss", LossKind.HUBER, 0),
    L1("the L1 loss", LossKind.L1, 0);

    /** Widths in standard deviations. Cauchy's is wide, since gross errors are set aside before it sees them. */
    private static final double CAUCHY_WIDTH = 5;

    private static final double L1_WIDTH = 0.3;

    /** The midpoint rule takes so many steps in each standard deviation, and ends where a Gaussian has no mass left. */
    private static final int STEPS_PER_DEVIATION = 16;

    private static final int STEPS = 100;

    private final String description;
    private final LossKind loss;
    private final int freedom;

    NoiseShape(String description, LossKind loss, int freedom) {
        this.description = description;
        this.loss = loss;
        this.freedom = freedom;
    }

    public String description() {
        return description;
    }

    public LossKind loss() {
        return loss;
    }

    /** Returns the degrees of freedom of the Student's t that sound measurements follow, or 0 if all are sound. */
    int freedom() {
        return freedom;
    }

    /** Returns ψ(x)/x of the loss at x standard deviations, which is 1 at zero. */
    double trust(double x) {
        return switch (this) {
            case GAUSSIAN -> 1;
            case LIGHT_TAILS, HEAVY_TAILS -> 1 / (1 + x * x / (CAUCHY_WIDTH * CAUCHY_WIDTH));
            case HUBER -> HuberLoss.USUAL_WIDTH / Math.max(Math.abs(x), HuberLoss.USUAL_WIDTH);
            case L1 -> 1 / Math.sqrt(1 + x * x / (L1_WIDTH * L1_WIDTH));
        };
    }

    /** Returns E[t²x²]/E[t²] for a standard normal x: how much of a Gaussian's variance the trust t lets through. */
    double gaussianShare() {
        double squares = 0;
        double total = 0;
        for (int step = 0; step < STEPS; step++) {
            double x = (step + 0.5) / STEPS_PER_DEVIATION;
            double mass = StrictMath.exp(-x * x / 2) * trust(x) * trust(x);
            squares += mass * x * x;
            total += mass;
        }
        return squares / total;
    }
}
