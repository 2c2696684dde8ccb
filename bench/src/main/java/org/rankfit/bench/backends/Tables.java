package org.rankfit.bench.backends;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Table;
import org.rankfit.cli.page.Text;

/** The tables of a run. */
record Tables(Run run) {

    /** Data of fewer bytes may stay in a cache, where the memory's limit does not bind. */
    private static final double BEYOND_CACHE = 100e6;

    Table machine() {
        Environment machine = run.environment();
        return new Table("Property", "Value")
                .row("Processor", machine.processor())
                .row("Cores and vectors", machine.cores() + " cores, " + machine.vectors())
                .row("Memory and system", Units.bytes((double) machine.memoryBytes()) + ", " + machine.system())
                .row("Java", machine.java())
                .row("Java's options", String.join(" ", machine.javaOptions()))
                .row("FMA limit of one thread", fmaLimits())
                .row("Memory limit of one thread", Text.number(run.memoryLimit() / 1e9) + " GB/s");
    }

    String fmaLimits() {
        String java = " (" + Text.number(run.javaFmaLimit() / 1e9) + " on Java's vectors)";
        return Text.number(run.fmaLimit() / 1e9) + " GFLOPS" + (run.javaFmaLimit() < run.fmaLimit() ? java : "");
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

    /** One row a case and one column a backend, with the fastest in bold. */
    Table times(List<Work> works) {
        List<String> header = new ArrayList<>(List.of("Work", "What it is", "n", "Threads"));
        header.addAll(run.backends());
        Table table = new Table(header);
        for (Case row : rows(works)) {
            double best = run.where(each -> each.onBackend(Case.NO_BACKEND).equals(row))
                    .mapToDouble(Measurement::time)
                    .min()
                    .orElseThrow();
            List<Object> cells = new ArrayList<>(
                    List.of(row.work(), Work.named(row.work()).description(), Units.count(row.size()), row.threads()));
            for (String backend : run.backends()) {
                cells.add(run.find(row.onBackend(backend))
                        .map(each -> each.time() == best
                                ? Table.strong(Units.timeWithError(each))
                                : Units.timeWithError(each))
                        .orElse(Text.NONE));
            }
            table.row(cells);
        }
        return table;
    }

    /** One row a measurement, with all that is known of it. */
    Table details(List<Work> works) {
        Table table = new Table(
                "Work",
                "n",
                "Threads",
                "Backend",
                "Time",
                "Over scalar",
                "Of FMA limit",
                "Of memory limit",
                "Allocated",
                "Deviation");
        for (Measurement each : run.of(works)) {
            Case of = each.of();
            table.row(
                    of.work(),
                    Units.count(of.size()),
                    of.threads(),
                    of.backend(),
                    Units.timeWithError(each),
                    speedUp(of).map(Ratio::value).orElse(Double.NaN),
                    Units.share(fmaShare(each)),
                    Units.share(memoryShare(each)),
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

    Optional<Ratio> speedUp(Case timed) {
        return run.ratio(timed.onBackend(Run.SCALAR), timed);
    }

    double fmaShare(Measurement each) {
        double flops =
                Work.named(each.of().work()).flops().applyAsDouble(each.of().size());
        return flops > 0 && each.of().threads() == 1 ? flops / each.time() / run.fmaLimit() : Double.NaN;
    }

    double memoryShare(Measurement each) {
        double bytes =
                Work.named(each.of().work()).bytes().applyAsDouble(each.of().size());
        return bytes > BEYOND_CACHE && each.of().threads() == 1 ? bytes / each.time() / run.memoryLimit() : Double.NaN;
    }
}
