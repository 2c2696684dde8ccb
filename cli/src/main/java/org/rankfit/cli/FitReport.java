package org.rankfit.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;

/**
 * All that a run of {@code fit} has to tell.
 *
 * @param input a sentence on how the data were read
 */
record FitReport(
        Fit fit,
        String input,
        List<String> warnings,
        @Nullable Score test,
        double readSeconds,
        double fitSeconds) {

    String text() {
        List<String> lines = new ArrayList<>(List.of(input, fit.summary().stripTrailing(), ""));
        if (test != null) {
            lines.add(test.sentence());
        }
        lines.add(String.format(Locale.ROOT, "Read in %.2f s and fitted in %.2f s.", readSeconds, fitSeconds));
        return String.join(System.lineSeparator(), lines);
    }
}
