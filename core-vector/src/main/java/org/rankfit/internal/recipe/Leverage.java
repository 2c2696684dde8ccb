package org.rankfit.internal.recipe;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;

/**
 * How far the fit has moved towards its own measurements. Leaving a measurement out would change its residual by about
 * γψ, where γ solves mean(t/(1 + t)) = p/m with t = γψ′ (after El Karoui and others, 2013).
 */
final class Leverage {

    /** Where the loss is concave, t is held above this, short of the pole at −1. */
    private static final double LOWEST = -0.5;

    private static final double GROWTH = 1.5;
    private static final int MAX_GROWTHS = 40;
    private static final int BISECTIONS = 8;

    private Leverage() {}

    /** Returns γ, or 0 if too few measurements have any curvature for it to exist. */
    static double of(double[] allCurvatures, double share) {
        double[] curvatures = Sizes.sample(allCurvatures.length, i -> allCurvatures[i]);
        double high = share / Arrays.stream(curvatures).map(Math::abs).average().orElseThrow();
        double low = high / 4;
        for (int growth = 0; !explains(curvatures, high, share); growth++) {
            if (growth == MAX_GROWTHS) {
                return 0;
            }
            low = high;
            high *= GROWTH;
        }
        for (int i = 0; i < BISECTIONS; i++) {
            double middle = Math.sqrt(low) * Math.sqrt(high);
            if (explains(curvatures, middle, share)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return Math.sqrt(low) * Math.sqrt(high);
    }

    private static boolean explains(double[] curvatures, double gamma, double share) {
        double sum = 0;
        for (double curvature : curvatures) {
            double t = gamma * curvature;
            t = t < LOWEST ? LOWEST : t;
            sum += t / (1 + t);
        }
        return sum > share * curvatures.length;
    }
}
