package org.rankfit.bench.backends;

import java.util.Comparator;
import java.util.List;
import org.rankfit.bench.figure.BarChart;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.Page;
import org.rankfit.cli.page.Table;

/** How the cases that two runs share have changed. */
record Comparison(Run before, Run now) {

    private static final int MOST_BARS = 16;

    /** One case in both runs. */
    record Change(Measurement before, Measurement now) {
        Ratio speedUp() {
            return before.over(now);
        }
    }

    /** The largest changes come first. */
    private List<Change> changes() {
        return now.measurements().stream()
                .flatMap(each -> before.find(each.of()).map(old -> new Change(old, each)).stream())
                .sorted(Comparator.comparingDouble(
                        change -> -Math.abs(Math.log(change.speedUp().value()))))
                .toList();
    }

    void addTo(Page page) {
        List<Change> changes = changes();
        List<Change> clear =
                changes.stream().filter(change -> change.speedUp().isClear()).toList();
        long faster =
                clear.stream().filter(change -> change.speedUp().value() > 1).count();
        page.heading("Since the earlier run")
                .paragraph("The earlier run: " + before.environment().summary() + ". Of the " + changes.size()
                        + " cases in both, " + faster + " are now faster and " + (clear.size() - faster)
                        + " slower, by more than their error and more than a tenth. The yardsticks (backend none) run "
                        + "no code of the library, so a change in them is the machine's.");
        if (!clear.isEmpty()) {
            List<Change> largest = clear.stream().limit(MOST_BARS).toList();
            List<String> names =
                    largest.stream().map(change -> change.now.of().toString()).toList();
            page.figure(
                    "The largest changes. Each case is named work/n/backend/threads.",
                    new BarChart("Speed now over speed before", Axis.log("times as fast"), names)
                            .add(
                                    "",
                                    largest.stream()
                                            .mapToDouble(
                                                    change -> change.speedUp().value())
                                            .toArray())
                            .baseline("no change", 1));
        }
        page.details("Every case in both runs", table(changes));
    }

    private static Table table(List<Change> changes) {
        Table table = new Table("Case", "Before", "Now", "Speed-up", "Verdict", "Result");
        for (Change change : changes) {
            Ratio speedUp = change.speedUp();
            boolean faster = speedUp.value() > 1;
            table.row(
                    change.now.of(),
                    Units.timeWithError(change.before),
                    Units.timeWithError(change.now),
                    speedUp,
                    speedUp.isClear() ? Table.verdict(faster, faster ? "faster" : "slower") : "no clear change",
                    change.before.fingerprint() == change.now.fingerprint() ? "same bits" : "other bits");
        }
        return table;
    }
}
