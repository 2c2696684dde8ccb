package org.rankfit.bench.backends;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Table;
import org.rankfit.cli.page.Text;

/** What a run says about which backend, and which form of the loss, to choose. */
final class Advice {

    private static final List<Map.Entry<String, Work>> JOBS = List.of(
            Map.entry("A whole completion fit", Work.COMPLETION_FIT),
            Map.entry("A whole sensing fit", Work.SENSING_FIT),
            Map.entry("The gradient of completion", Work.COMPLETION_GRADIENT),
            Map.entry("The gradient of dense sensing", Work.SENSING_GRADIENT),
            Map.entry("The exact kernel loss", Work.EXACT),
            Map.entry("The linear-time kernel loss", Work.LINEAR),
            Map.entry("Products of square matrices", Work.named("gemm")));

    private Advice() {}

    /** For each job, at its largest size on one thread: the fastest backend, with those that are not clearly slower. */
    static Table backends(Run run) {
        List<String> header = new ArrayList<>(List.of("For", "n", "Choose"));
        header.addAll(run.backends());
        Table table = new Table(header);
        for (Map.Entry<String, Work> job : JOBS) {
            run.of(List.of(job.getValue())).stream()
                    .mapToInt(each -> each.of().size())
                    .max()
                    .ifPresent(size ->
                            addJob(table, run, job.getKey(), job.getValue().at(size)));
        }
        return table;
    }

    private static void addJob(Table table, Run run, String job, Case timed) {
        List<Measurement> rivals =
                run.where(each -> each.onBackend(timed.backend()).equals(timed)).toList();
        if (rivals.size() < 2) {
            return;
        }
        Measurement best = Collections.min(rivals, Comparator.comparingDouble(Measurement::time));
        String choice = rivals.stream()
                .filter(each -> !each.over(best).isClear())
                .map(each -> each.of().backend())
                .collect(Collectors.joining(" or "));
        List<Object> row = new ArrayList<>(List.of(job, Units.count(timed.size()), Table.strong(choice)));
        run.backends()
                .forEach(backend -> row.add(run.find(timed.onBackend(backend))
                        .map(Units::timeWithError)
                        .orElse(Text.NONE)));
        table.row(row);
    }

    /** The size from which the linear-time form is faster, between the two timed sizes around it on log scales. */
    static OptionalDouble crossover(Run run, String backend) {
        double lastSize = Double.NaN;
        double lastLead = Double.NaN;
        for (Measurement exact : run.sweep(Work.EXACT, backend)) {
            int size = exact.of().size();
            Optional<Ratio> ratio = run.ratio(exact.of(), Work.LINEAR.at(size, backend));
            if (ratio.isPresent()) {
                double lead = Math.log(ratio.get().value());
                if (lastLead < 0 && lead >= 0) {
                    return OptionalDouble.of(lastSize * Math.pow(size / lastSize, lastLead / (lastLead - lead)));
                }
                lastSize = size;
                lastLead = lead;
            }
        }
        return OptionalDouble.empty();
    }

    static Optional<String> crossovers(Run run) {
        String sizes = run.backends().stream()
                .flatMap(backend -> crossover(run, backend).stream()
                        .mapToObj(size -> "m = " + Text.number(size, 2) + " on " + backend))
                .collect(Collectors.joining(", "));
        return sizes.isEmpty()
                ? Optional.empty()
                : Optional.of("The linear-time form overtakes the exact one at about " + sizes + ".");
    }
}
