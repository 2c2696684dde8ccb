package org.rankfit.bench.race;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the contenders of one problem, and prints the median lap of each as a row of a Markdown table. */
final class Scoreboard {

    /** The contender whose time is the unit. */
    static final String PEER = "LIBMF";

    private final Map<String, Contender> contenders = new LinkedHashMap<>();

    static void printHeading() {
        System.out.println("| Problem | Fit | Seconds | Range | LIBMF runs | Test RMSE | Rank | Passes | Peak MB |");
        System.out.println("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    }

    void enter(String name, Contender contender) {
        contenders.put(name, contender);
    }

    /** The contenders take turns, so that a change in the machine's load touches all alike. */
    void race(String problem, int rounds) throws IOException, InterruptedException {
        Map<String, List<Lap>> laps = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<String, Contender> entry : contenders.entrySet()) {
                laps.computeIfAbsent(entry.getKey(), name -> new ArrayList<>())
                        .add(entry.getValue().lap());
            }
        }
        laps.values().forEach(own -> own.sort(Comparator.comparingDouble(Lap::seconds)));
        laps.forEach((name, own) -> print(problem, name, own, laps.get(PEER)));
    }

    private static void print(String problem, String name, List<Lap> sorted, @Nullable List<Lap> peer) {
        Lap lap = median(sorted);
        Child process = lap.process();
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.2f | %.2f to %.2f | %s | %.4g | %d | %d | %s |%n",
                problem,
                name,
                lap.seconds(),
                sorted.get(0).seconds(),
                sorted.get(sorted.size() - 1).seconds(),
                peer == null
                        ? ""
                        : String.format(
                                Locale.ROOT,
                                "%.2f",
                                lap.seconds() / median(peer).seconds()),
                lap.rmse(),
                lap.rank(),
                lap.passes(),
                process == null || process.peakMegabytes() == 0 ? "" : process.peakMegabytes());
    }

    private static Lap median(List<Lap> sorted) {
        return sorted.get(sorted.size() / 2);
    }
}
