package org.rankfit.internal.diagnose;

import org.rankfit.internal.algebra.Lanczos;
import org.rankfit.internal.model.Figures;

/** What kind of point it is, by a name that programs rely on, and why. */
public record Verdict(String name, String reason) {

    /** A fall so many times what the gradient promises comes from curvature, however small it is. */
    private static final double BEYOND_THE_GRADIENT = 100;

    static Verdict of(Landscape landscape, Gains gains, Lanczos.Lowest lowest) {
        if (!gains.stationary()) {
            return new Verdict(
                    "not-stationary",
                    "One more step promises to lower the objective by " + gain(landscape, gains.remaining())
                            + ", and a converged fit leaves at most " + gain(landscape, gains.negligible()) + ".");
        }
        // A gradient that is small but not zero can bend a flat direction down a little, so the fall must be real.
        double fall = lowest.value() < 0 ? Gains.along(landscape.objective(), lowest.vector()) : 0;
        if (fall > Math.max(gains.rounding(), Math.min(gains.negligible(), BEYOND_THE_GRADIENT * gains.remaining()))) {
            return new Verdict(
                    "saddle",
                    "The gradient is negligible, but the objective falls by " + gain(landscape, fall)
                            + " along a direction of negative curvature. The trust-region solver follows such directions.");
        }
        Certificate certificate = Certificate.of(landscape, gains);
        String local = lowest.value() < 0
                ? "The gradient is negligible, and so is the fall along the direction of least curvature. "
                : "The gradient is negligible, and no direction was found to curve down. ";
        return certificate.holds()
                ? new Verdict("global-minimum", certificate.reason())
                : new Verdict("local-minimum", local + certificate.reason());
    }

    private static String gain(Landscape landscape, double scaled) {
        return Figures.of(landscape.toUser(scaled, 0));
    }
}
