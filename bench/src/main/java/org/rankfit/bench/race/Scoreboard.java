package org.rankfit.bench.race;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints the laps of one course as rows of a Markdown table, each with its speed over a rival's. */
record Scoreboard(Course course) {

    static void printHeading() {
        System.out.println(
                "| Problem | Fit | Passes | Error | Seconds | Times as fast | Target | Whole process, s | Peak MB |");
        System.out.println("|---|---|--:|--:|--:|--:|---|--:|--:|");
    }

    void print(String name, Lap lap) {
        print(name, lap, "", reached(lap) ? "" : "did not reach " + course.goal());
    }

    void print(String name, Lap lap, Lap rival) {
        print(name, lap, format("%.2f", rival.seconds() / lap.seconds()), "");
    }

    /** A rival that fell short of the goal would have needed longer, so the ratio is then a lower bound. */
    void print(String name, Lap lap, @Nullable Lap rival, double target) {
        if (rival == null || !reached(lap)) {
            print(name, lap);
            return;
        }
        double ratio = rival.seconds() / lap.seconds();
        print(
                name,
                lap,
                format(reached(rival) ? "%.2f" : "over %.2f", ratio),
                target + (ratio >= target ? ", met" : ", MISSED"));
    }

    private void print(String name, Lap lap, String ratio, String verdict) {
        Child process = lap.process();
        System.out.println(format(
                "| %s | %s | %d | %.4g | %.2f | %s | %s | %s | %s |",
                course.name(),
                name,
                lap.passes(),
                lap.error(),
                lap.seconds(),
                ratio,
                verdict,
                process == null ? "" : format("%.1f", process.seconds()),
                process == null || process.peakMegabytes() == 0 ? "" : process.peakMegabytes()));
    }

    private boolean reached(Lap lap) {
        return lap.error() <= course.goal();
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
