package org.rankfit.cli;

import java.util.Locale;

/** The warning about cells whose row or column the model has never seen measured. */
final class UnknownCells {

    private UnknownCells() {}

    static String warning(int unknown, int total, String cells) {
        return String.format(
                Locale.ROOT,
                "%,d of %,d %s are unknown: their row or column had no measurement, so they get a mean estimate.%s",
                unknown,
                total,
                cells,
                unknown == total ? " Ids are text, and must be written as in the fitted data." : "");
    }
}
