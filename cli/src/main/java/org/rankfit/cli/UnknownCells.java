package org.rankfit.cli;

import java.util.List;
import java.util.Locale;
import org.rankfit.Fit;
import org.rankfit.formats.Numbering;

/** The warning about cells whose row or column the model has never seen measured. */
final class UnknownCells {

    private UnknownCells() {}

    /** Takes the ids that the cells have. */
    static String warning(int unknown, int total, String cells, List<String> rows, List<String> cols, Fit fit) {
        return String.format(
                Locale.ROOT,
                "%,d of %,d %s are unknown: their row or column had no measurement, so they get a mean estimate.%s",
                unknown,
                total,
                cells,
                unknown == total
                        ? " Ids are text, and must be written as in the fitted data."
                        : counting(rows, cols, fit));
    }

    /** Returns a sentence, after a space, if the ids seem to count from 0 and the model's from 1, or the reverse. */
    static String counting(List<String> rows, List<String> cols, Fit fit) {
        String ofRows = Numbering.hint(rows, fit.rowLabels());
        return ofRows.isEmpty() ? Numbering.hint(cols, fit.colLabels()) : ofRows;
    }
}
