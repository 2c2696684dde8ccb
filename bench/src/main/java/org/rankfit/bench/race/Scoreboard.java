package org.rankfit.bench.race;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.rankfit.cli.page.Table;
import org.rankfit.cli.page.Text;

/** Runs the contenders of one problem after another, and keeps a table of their median laps and one of ratios. */
final class Scoreboard {

    private final int rounds;
    private final Table times = new Table("Problem", "Fit", "Seconds", "Test RMSE", "Rank", "Passes", "Peak MB");
    private final Table ratios = new Table("Problem", "Time of", "Over that of", "Ratio");

    private String problem = "";
    private final Map<String, List<Lap>> laps = new LinkedHashMap<>();

    Scoreboard(int rounds) {
        this.rounds = rounds;
    }

    /** The contenders take turns, so that a change in the machine's load touches all alike. */
    void race(String name, Map<String, Contender> contenders) throws IOException, InterruptedException {
        problem = name;
        laps.clear();
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<String, Contender> entry : contenders.entrySet()) {
                Lap lap = entry.getValue().lap();
                System.err.printf(Locale.ROOT, "%s, %s: %.3f s%n", problem, entry.getKey(), lap.seconds());
                laps.computeIfAbsent(entry.getKey(), key -> new ArrayList<>()).add(lap);
            }
        }
        for (String contender : laps.keySet()) {
            Lap lap = median(contender);
            Object peak = lap.peakMegabytes() == 0 ? Text.NONE : lap.peakMegabytes();
            times.row(problem, contender, lap.seconds(), Text.number(lap.rmse(), 4), lap.rank(), lap.passes(), peak);
        }
    }

    /** Adds the ratio of two contenders' times in the last race, if both ran. */
    void compare(String above, String below) {
        if (laps.containsKey(above) && laps.containsKey(below)) {
            ratios.row(
                    problem,
                    above,
                    below,
                    median(above).seconds() / median(below).seconds());
        }
    }

    /** Returns whether every lap of these contenders in the last race gave the same model. */
    boolean sameBits(String... contenders) {
        Stream<Lap> all = Stream.of(contenders).flatMap(this::lapsOf);
        return all.mapToInt(Lap::fingerprint).distinct().count() == 1;
    }

    String markdown() {
        return times.markdown() + (ratios.isEmpty() ? "" : "\n" + ratios.markdown());
    }

    private Lap median(String contender) {
        return lapsOf(contender)
                .sorted(Comparator.comparingDouble(Lap::seconds))
                .toList()
                .get(rounds / 2);
    }

    private Stream<Lap> lapsOf(String contender) {
        return Objects.requireNonNull(laps.get(contender)).stream();
    }
}
