package org.rankfit.cli.simulate;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The noise families. σ is the noise's scale, and sd the standard deviation of the clean measurements. */
public enum Noise {
    /** Exact measurements. */
    NONE,
    /** σ·N(0,1). */
    GAUSSIAN,
    /** Laplace with standard deviation σ. */
    LAPLACE,
    /** σ·t with 2 degrees of freedom. */
    STUDENT,
    /** σ·Cauchy. */
    CAUCHY,
    /** Gaussian, and 20% get 10·sd·N(0,1) added. */
    OUTLIERS,
    /** Gaussian, and 20% get 10·sd·|N(0,1)| added. */
    ONE_SIDED,
    /** Uniform with standard deviation σ. */
    UNIFORM,
    /** σ·(±1 + 0.2·N(0,1)). */
    BIMODAL,
    /** σ·(Exp(1) − 1). */
    EXPONENTIAL,
    /** σ·N(0,1) times one of 0.2, 1 and 3. */
    MIXED_SCALE;

    private static final double OUTLIER_SHARE = 0.2;
    private static final double OUTLIER_DEVIATIONS = 10;
    private static final double MODE_WIDTH = 0.2;
    private static final double[] MIXED_SCALES = {0.2, 1, 3};

    /** Returns the ten families, without {@link #NONE}. */
    public static List<Noise> families() {
        return Arrays.stream(values()).filter(noise -> noise != NONE).toList();
    }

    /** Returns every name that {@link #named} takes. */
    public static List<String> names() {
        return Arrays.stream(values()).map(Noise::toString).toList();
    }

    /** Returns the family with a name such as {@code one-sided}. */
    public static Noise named(String name) {
        return Arrays.stream(values())
                .filter(noise -> noise.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no noise named '" + name + "'; choose from " + String.join(", ", names())));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    double draw(Draws draws, double sigma, double cleanDeviation) {
        return switch (this) {
            case NONE -> 0;
            case GAUSSIAN -> sigma * draws.gaussian();
            case LAPLACE -> sigma * draws.sign() * draws.exponential() / Math.sqrt(2);
            // t = Z / √(χ²₂ / 2), and half a χ²₂ is Exp(1).
            case STUDENT -> sigma * draws.gaussian() / Math.sqrt(draws.exponential());
            case CAUCHY -> sigma * StrictMath.tan(Math.PI * (draws.uniform() - 0.5));
            case OUTLIERS -> sigma * draws.gaussian() + cleanDeviation * spike(draws);
            case ONE_SIDED -> sigma * draws.gaussian() + cleanDeviation * Math.abs(spike(draws));
            case UNIFORM -> sigma * Math.sqrt(3) * (2 * draws.uniform() - 1);
            case BIMODAL -> sigma * (draws.sign() + MODE_WIDTH * draws.gaussian());
            case EXPONENTIAL -> sigma * (draws.exponential() - 1);
            case MIXED_SCALE -> sigma * draws.gaussian() * MIXED_SCALES[draws.below(MIXED_SCALES.length)];
        };
    }

    private static double spike(Draws draws) {
        return draws.uniform() < OUTLIER_SHARE ? OUTLIER_DEVIATIONS * draws.gaussian() : 0;
    }
}
