package org.rankfit.bench.backends;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.rankfit.bench.figure.SvgFigure;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Text;

/** The part of docs/benchmarks.md that a run writes: Markdown, and the chart that it shows. */
final class Docs {

    static final String START = "<!-- bench/run backends --docs writes from here -->\n";
    static final String END = "<!-- to here -->\n";

    private static final String CHART = "kernel-loss-times.svg";

    private Docs() {}

    /** Writes figures.md and its chart. */
    static void write(Run run, Path folder) throws IOException {
        Files.writeString(folder.resolve("figures.md"), markdown(run));
        SvgFigure.write(new Charts(run).lossBySize(), folder.resolve(CHART));
    }

    /** Replaces what stands between the page's two marks, and the chart beside the page. */
    static void refresh(Run run, Path page) throws IOException {
        String text = Files.readString(page);
        int start = text.indexOf(START);
        int end = text.indexOf(END, start);
        if (start < 0 || end < 0) {
            throw new IllegalArgumentException(page + " lacks the lines " + START.strip() + " and " + END.strip());
        }
        Files.writeString(page, text.substring(0, start) + START + "\n" + markdown(run) + "\n" + text.substring(end));
        SvgFigure.write(new Charts(run).lossBySize(), page.resolveSibling(CHART));
    }

    private static String markdown(Run run) {
        Tables tables = new Tables(run);
        List<String> blocks = new ArrayList<>();
        blocks.add("From `" + run.command() + "` on " + run.environment().summary() + ".\nOne thread's limits were "
                + tables.fmaLimits() + " and " + Text.number(run.memoryLimit() / 1e9) + " GB/s.");
        blocks.addAll(Report.caveats(run));
        blocks.addAll(List.of("### Targets", Target.table(Targets.of(run)).markdown()));
        blocks.addAll(List.of("### Which backend", Advice.backends(run).markdown()));
        blocks.addAll(
                List.of("### Kernel loss", "![Time a residual of both forms, by size and backend](" + CHART + ")"));
        Advice.crossovers(run).ifPresent(blocks::add);
        if (run.where(Peers::includes).findAny().isPresent()) {
            blocks.add(tables.peers().markdown());
        }
        blocks.addAll(List.of(
                "### Kernels",
                tables.implementations().markdown(),
                tables.times(Work.KERNELS).markdown()));
        return blocks.stream().map(String::strip).collect(Collectors.joining("\n\n", "", "\n"));
    }
}
