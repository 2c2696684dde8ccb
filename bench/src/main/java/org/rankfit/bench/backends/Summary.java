package org.rankfit.bench.backends;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Table;

/** A run in one screen of Markdown: the main times, the limits, and which backend to choose. */
final class Summary {

    private static final List<Work> WORKS = Work.join(
            List.of(Work.EXACT, Work.LINEAR),
            Work.SWEEP_KERNELS,
            Work.DESCENT_KERNELS,
            Work.SWEEPS,
            List.of(Work.TOP_LISTS, Work.PREDICT),
            Work.FITS);

    private Summary() {}

    /** It has the same rows after a full run as after a quick one. */
    static String of(Run run) {
        Tables tables = new Tables(run);
        List<Case> quick = new Suite(true, run.environment(), run.backends())
                .batches(each -> true).stream()
                        .flatMap(List::stream)
                        .map(each -> each.onBackend(Case.NO_BACKEND))
                        .toList();
        Table times =
                tables.times(tables.rows(WORKS).stream().filter(quick::contains).toList());
        List<String> blocks = new ArrayList<>();
        blocks.add("From `" + run.command() + "` on " + run.environment().summary() + ".");
        blocks.addAll(Report.caveats(run));
        if (!times.isEmpty()) {
            blocks.add(times.markdown());
            blocks.add("Native's loops over cells are auto's. Percentages are shares of the limit. " + Roofline.METHOD
                    + " " + new Roofline(run).rates());
        }
        if (run.hasPeers()) {
            blocks.add(tables.peers().markdown());
        }
        Advice.crossovers(run).ifPresent(blocks::add);
        blocks.addAll(Advice.backends(run));
        return blocks.stream().map(String::strip).collect(Collectors.joining("\n\n"));
    }
}
