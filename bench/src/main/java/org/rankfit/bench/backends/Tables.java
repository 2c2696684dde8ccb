package org.rankfit.bench.backends;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Cost;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Table;
import org.rankfit.cli.page.Text;

/** The tables of a run. */
record Tables(Run run) {

    Table machine() {
        Environment machine = run.environment();
        return new Table("Property", "Value")
                .row("Processor", machine.processor())
                .row("Cores and vectors", machine.cores() + " cores, " + machine.vectorBits() + "-bit vectors")
                .row("Memory and system", Units.bytes((double) machine.memoryBytes()) + ", " + machine.system())
                .row("Java", machine.java())
                .row("Java's options", String.join(" ", machine.javaOptions()));
    }

    Table implementations() {
        Table table = new Table("Backend", "Runs on");
        run.implementations().forEach((name, description) -> {
            if (Peers.CASES.stream().noneMatch(peer -> peer.backend().equals(name))) {
                table.row(name, description);
            }
        });
        return table;
    }

    /** The cases of some works, with their backends left open. */
    List<Case> rows(List<Work> works) {
        return run.of(works).stream()
                .map(each -> each.of().onBackend(Case.NO_BACKEND))
                .distinct()
                .toList();
    }

    /**
     * One row a case and one column a backend, with each time's share of its limit. Work that uses no backend stands under
     * the first.
     */
    Table times(List<Case> rows) {
        Roofline roofline = new Roofline(run);
        List<String> backends = run.backends().isEmpty() ? List.of("Time") : run.backends();
        List<String> header = new ArrayList<>(List.of("Work", "Time of", "n"));
        header.addAll(backends);
        header.add("Limit");
        Table table = new Table(header);
        for (Case row : rows) {
            String threads = row.threads() > 1 ? ", " + row.threads() + " threads" : "";
            List<Object> cells = new ArrayList<>(
                    List.of(row.work(), Work.named(row.work()).description() + threads, Units.count(row.size())));
            for (String backend : backends) {
                cells.add(run.find(row.onBackend(backend))
                        .or(() -> run.find(row).filter(each -> backend.equals(backends.get(0))))
                        .map(each -> Units.time(each) + inBrackets(roofline.share(each)))
                        .orElse(Text.NONE));
            }
            cells.add(row.threads() > 1 ? Text.NONE : roofline.bound(row));
            table.row(cells);
        }
        return table;
    }

    /** One row a measurement, with what {@link #times} leaves out. */
    Table details(List<Work> works) {
        Table table = new Table("Case", "Time", "Operations", "Read", "Working set", "Allocated", "Deviation");
        for (Measurement each : run.of(works)) {
            Cost cost = each.of().cost();
            boolean counted = cost.bytes() > 0;
            table.row(
                    each.of(),
                    Units.timeWithError(each),
                    counted ? cost.flops() : Double.NaN,
                    Units.bytes(counted ? cost.bytes() : Double.NaN),
                    Units.bytes(counted ? cost.workingSet() : Double.NaN),
                    Units.bytes(each.allocation()),
                    Text.number(each.deviation(), each.deviation() > 1e-6 ? 4 : 2));
        }
        return table;
    }

    /** Everything that computes the exact loss at the size that the peers are timed at, fastest first. */
    List<Measurement> exactLosses() {
        return run.where(each -> Peers.includes(each)
                        || each.equals(Work.DOUBLE_LOOP.at(Suite.PAIRWISE))
                        || each.equals(Work.EXACT.at(Suite.PAIRWISE, each.backend())))
                .sorted(Comparator.comparingDouble(Measurement::time))
                .toList();
    }

    static String nameOf(Case exactLoss) {
        if (Peers.includes(exactLoss)) {
            return exactLoss.backend();
        }
        return exactLoss.backend().equals(Case.NO_BACKEND) ? "Java double loop" : "rankfit " + exactLoss.backend();
    }

    Table peers() {
        Table table = new Table("Implementation", "How", "Time", "Over the fastest", "Deviation");
        List<Measurement> all = exactLosses();
        for (Measurement each : all) {
            table.row(
                    nameOf(each.of()),
                    Peers.includes(each.of())
                            ? run.implementations().getOrDefault(each.of().backend(), "")
                            : "",
                    Units.timeWithError(each),
                    each.over(all.get(0)).value(),
                    Text.number(each.deviation(), 2));
        }
        return table;
    }

    private static String inBrackets(double share) {
        return Double.isNaN(share) ? "" : " (" + Math.round(100 * share) + "%)";
    }
}
