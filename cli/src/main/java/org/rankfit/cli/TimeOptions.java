package org.rankfit.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.rankfit.Problem;
import org.rankfit.Time;
import org.rankfit.formats.Moments;
import picocli.CommandLine.Option;

/** The options that say which side of a table is time. */
final class TimeOptions {
    /** The library would decline fewer moments, so their labels are not worth reading. */
    private static final int FEWEST_MOMENTS = 24;

    @Option(
            names = "--time",
            paramLabel = "auto|rows|cols|none",
            description = "Which side is time. The default, auto, takes one whose labels are dates, times or years,"
                    + " if held-out gaps gain by it.")
    private String side = "auto";

    @Option(
            names = "--period",
            paramLabel = "N",
            description = "A cycle of N steps, such as 24 for the hours of a day. May be repeated; found by default.")
    private List<Integer> periods = new ArrayList<>();

    /** Refuses options that clash, before any data are read. */
    void check() {
        side = side.toLowerCase(Locale.ROOT);
        if (!List.of("auto", "rows", "cols", "none").contains(side)) {
            throw new IllegalArgumentException("--time is '" + side + "', but must be auto, rows, cols or none");
        }
        if (side.equals("none") && !periods.isEmpty()) {
            throw new IllegalArgumentException("--period needs time, but --time is none");
        }
        withPeriods(Time.rows());
    }

    /** Returns the input's problem, with its time if it has any. To name a period is to ask for time. */
    Problem problem(Path file, Input input, Consumer<String> warn) {
        boolean asked = !side.equals("auto") || !periods.isEmpty();
        if (side.equals("none") || !(asked || input instanceof CellInput)) {
            return input.problem();
        }
        if (!(input instanceof CellInput table)) {
            throw new IllegalArgumentException("a sensing problem has no time; drop --time and --period");
        }
        try {
            Optional<Time> time = side.equals("auto") ? found(table, asked) : Optional.of(given(table));
            return time.map(this::withPeriods)
                    .map(found -> input.problem().withTime(asked ? found : found.ifUseful()))
                    .orElse(input.problem());
        } catch (IllegalArgumentException e) {
            if (asked) {
                throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
            }
            warn.accept("Time is not used: " + e.getMessage() + ".");
            return input.problem();
        }
    }

    private Time given(CellInput table) {
        boolean ofRows = side.equals("rows");
        Time even = ofRows ? Time.rows() : Time.cols();
        return Moments.of(ofRows ? table.cells().rowLabels() : table.cells().colLabels())
                .map(moments -> even.at(moments.times()))
                .orElse(even);
    }

    private static Optional<Time> found(CellInput table, boolean asked) {
        Optional<Time> time = dated(Time.rows(), table.cells().rowLabels(), asked)
                .or(() -> dated(Time.cols(), table.cells().colLabels(), asked));
        if (asked && time.isEmpty()) {
            throw new IllegalArgumentException(
                    "--period needs time, but no side's labels are dates, times or years; add --time rows or --time cols");
        }
        return time;
    }

    private static Optional<Time> dated(Time side, List<String> labels, boolean asked) {
        return asked || labels.size() >= FEWEST_MOMENTS
                ? Moments.ofDates(labels).map(moments -> side.at(moments.times()))
                : Optional.empty();
    }

    private Time withPeriods(Time time) {
        return periods.isEmpty()
                ? time
                : time.withPeriods(periods.stream().mapToInt(period -> period).toArray());
    }
}
