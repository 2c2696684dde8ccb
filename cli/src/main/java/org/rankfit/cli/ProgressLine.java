package org.rankfit.cli;

import java.util.Locale;
import org.rankfit.spi.Progress;

/** The fit's stage and step on one line. There is no bar, since the number of steps is not known beforehand. */
final class ProgressLine implements Progress {

    /** Ten updates a second look live, and cost nothing. */
    private static final long INTERVAL_NANOS = 100_000_000;

    private final Console console;
    private final long started = System.nanoTime();
    private long shown = started - INTERVAL_NANOS;

    ProgressLine(Console console) {
        this.console = console;
    }

    @Override
    public boolean keepGoing(String stage, int iteration, double objective) {
        long now = System.nanoTime();
        if (now - shown >= INTERVAL_NANOS) {
            shown = now;
            console.showStatus(String.format(
                    Locale.ROOT,
                    "%s: step %d, objective %.6g, %.1f s",
                    stage,
                    iteration,
                    objective,
                    (now - started) / 1e9));
        }
        return true;
    }
}
