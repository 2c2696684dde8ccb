package org.rankfit.internal.family;

import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.model.Reliability;

/**
 * What a fit knows of its own errors, in the fit's units. An error is measured less expected, times the root of the
 * measurement's weight; for a likelihood it is the signed root of the deviance.
 *
 * @param leftOut the error that a measurement would have if it were left out of the fit
 * @param surprise that error over the size that it is expected to have, up to one factor for all
 * @param miss measured less expected as it stands, with no weight
 */
public record Noise(
        Reliability rows,
        Reliability cols,
        IntToDoubleFunction leftOut,
        IntToDoubleFunction surprise,
        IntToDoubleFunction miss) {}
