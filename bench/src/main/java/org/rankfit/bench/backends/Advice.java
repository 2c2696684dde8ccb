package org.rankfit.bench.backends;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Text;

/** What a run says about which backend, and which form of the loss, to choose. */
final class Advice {

    private static final List<Map.Entry<String, Work>> JOBS = List.of(
            Map.entry("a one-off fit", Work.COLD_FIT),
            Map.entry("repeated fits", Work.WARM_FIT),
            Map.entry("sensing", Work.SENSING_FIT),
            Map.entry("the exact kernel loss", Work.EXACT),
            Map.entry("the linear-time kernel loss", Work.LINEAR));

    /** On a shared machine, two JVMs of a quick run can differ by a quarter on the same code. */
    private static final double LEAST_GAIN = 1.0 / 3;

    private Advice() {}

    /**
     * A sentence for each backend that some job should take, at the job's largest size on one thread. That is the default,
     * unless another is clearly faster.
     */
    static List<String> backends(Run run) {
        Map<String, List<String>> jobsOfBackend = new LinkedHashMap<>();
        for (Map.Entry<String, Work> job : JOBS) {
            List<Measurement> rivals = rivals(run, job.getValue());
            if (rivals.size() > 1) {
                Measurement choice = rivals.stream()
                        .filter(each -> each.of().backend().equals(Run.AUTO))
                        .filter(each -> !each.over(rivals.get(0)).exceeds(LEAST_GAIN))
                        .findFirst()
                        .orElse(rivals.get(0));
                jobsOfBackend
                        .computeIfAbsent(choice.of().backend(), backend -> new ArrayList<>())
                        .add(job.getKey() + " (" + others(rivals, choice) + ")");
            }
        }
        return jobsOfBackend.entrySet().stream()
                .map(each -> "Choose " + each.getKey() + " for " + String.join("; for ", each.getValue()) + ".")
                .toList();
    }

    /** The fastest comes first. */
    private static List<Measurement> rivals(Run run, Work work) {
        List<Measurement> all = run.of(List.of(work));
        return all.stream()
                .filter(each -> each.of().threads() == 1)
                .filter(each -> each.of().size() == all.get(all.size() - 1).of().size())
                .sorted(Comparator.comparingDouble(Measurement::time))
                .toList();
    }

    private static String others(List<Measurement> rivals, Measurement choice) {
        return rivals.stream()
                .filter(each -> !each.equals(choice))
                .map(each -> each.of().backend() + " "
                        + Text.number(each.over(choice).value(), 2))
                .collect(Collectors.joining(", ", "times over " + choice.of().backend() + "'s: ", ""));
    }

    /** The size from which the linear-time form is faster, between the two timed sizes around it on log scales. */
    static OptionalDouble crossover(Run run, String backend) {
        double lastSize = Double.NaN;
        double lastLead = Double.NaN;
        for (Measurement exact : run.bySize(Work.EXACT, backend)) {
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
