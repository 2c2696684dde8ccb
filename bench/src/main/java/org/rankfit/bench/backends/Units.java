package org.rankfit.bench.backends;

import java.util.Locale;
import org.rankfit.cli.page.Text;

/** Times, sizes and shares for people to read. */
final class Units {

    private Units() {}

    static String time(double seconds) {
        return scaled(seconds * 1e9, "ns", "µs", "ms", "s");
    }

    /** For each cell, if the work is counted so. */
    static String time(Measurement measurement) {
        return time(measurement.time() / Math.max(measurement.of().cost().cells(), 1));
    }

    static String timeWithError(Measurement measurement) {
        return time(measurement) + error(measurement.error() / measurement.time());
    }

    static String error(double relative) {
        return " ±" + Math.max(1, Math.round(100 * relative)) + "%";
    }

    static String bytes(double bytes) {
        return Double.isNaN(bytes) ? Text.NONE : scaled(bytes, "B", "kB", "MB", "GB");
    }

    static String count(int count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String scaled(double value, String... units) {
        int unit = 0;
        for (; value >= 999.5 && unit < units.length - 1; unit++) {
            value /= 1000;
        }
        return Text.number(value) + " " + units[unit];
    }
}
