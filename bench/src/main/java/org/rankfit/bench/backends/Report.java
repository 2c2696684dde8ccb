package org.rankfit.bench.backends;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Page;
import org.rankfit.cli.page.Table;
import org.rankfit.cli.page.Text;

/** The page of a run: conclusions first, then the evidence. A section whose cases were not timed is left out. */
final class Report {

    private static final String DETAILS = "Every figure, with allocation and deviation";

    private static final List<Work> DENSE = List.of(Work.FORWARD, Work.ADJOINT);
    private static final List<Work> GRADIENTS = List.of(Work.SENSING_GRADIENT, Work.COMPLETION_GRADIENT);
    private static final List<Work> FITS = List.of(Work.SENSING_FIT, Work.COMPLETION_FIT);

    private final Run run;
    private final Tables tables;
    private final Charts charts;
    private final Page page = new Page("rankfit's backends");

    private Report(Run run) {
        this.run = run;
        tables = new Tables(run);
        charts = new Charts(run);
    }

    static Page of(Run run, Optional<Run> before) {
        Report report = new Report(run);
        report.addConclusions();
        before.ifPresent(earlier -> new Comparison(earlier, run).addTo(report.page));
        report.addLoss();
        report.addPeers();
        report.addKernels();
        report.addOperators();
        report.addFits();
        report.addMachine();
        return report.page;
    }

    /** What the reader must know before trusting the times. */
    static List<String> caveats(Run run) {
        List<String> caveats = new ArrayList<>();
        Environment machine = run.environment();
        if (machine.wasBusy()) {
            caveats.add("The machine was busy: its load was " + Text.number(machine.load(), 2) + " on "
                    + machine.cores() + " cores as the run began. Measure again when it is idle.");
        }
        String boxing = run.where(Case::shouldAllocateNothing)
                .filter(each -> each.allocation() > 0)
                .map(each -> each.of().toString())
                .collect(Collectors.joining(", "));
        if (!boxing.isEmpty()) {
            caveats.add(
                    "These cases still allocated, so the JVM may not have compiled all of their code: " + boxing + ".");
        }
        return caveats;
    }

    private void addConclusions() {
        page.paragraph(run.environment().summary() + ". Measured in " + Units.time(run.seconds()) + " by:")
                .code(run.command());
        caveats(run).forEach(page::note);
        Table advice = Advice.backends(run);
        if (!advice.isEmpty()) {
            page.heading("Which backend")
                    .paragraph("The time of one call on one thread. Backends within a tenth of the fastest, or within "
                            + "their error, count as equal; of those, the first named is the simplest to ship.")
                    .table(advice);
        }
        List<Target> targets = Targets.of(run);
        if (!targets.isEmpty()) {
            page.heading("Targets")
                    .paragraph(targets.stream().filter(Target::isMet).count() + " of " + targets.size() + " are met. "
                            + "Times are of the loss with its gradient, on the vector backend unless another is named.")
                    .table(Target.table(targets));
        }
    }

    private void addLoss() {
        if (startSection("Kernel loss", Work.LOSSES)) {
            Advice.crossovers(run).ifPresent(page::paragraph);
            page.figure(
                            "Normal residuals and a bandwidth of half their deviation. Lower is faster. The exact form "
                                    + "(dashed) takes time m², so it stops where it would take minutes.",
                            charts.lossBySize())
                    .table(tables.times(Work.LOSSES))
                    .details(DETAILS, tables.details(with(Work.LOSSES, Work.DOUBLE_LOOP, Work.MATH_EXP)));
        }
    }

    private void addPeers() {
        if (run.where(Peers::includes).findAny().isPresent()) {
            page.heading("Python peers")
                    .figure("The same residuals, in double precision, after compilation.", charts.exactLosses())
                    .table(tables.peers());
        }
    }

    private void addKernels() {
        if (startSection("Kernels", Work.KERNELS)) {
            page.paragraph(
                            "A backend shares the kernels that it has no code for, and then differs only by noise. One "
                                    + "that computes each exponential in gaussSums needs no gaussPairs, so judge those two by the exact loss.")
                    .table(tables.implementations())
                    .figure(
                            "Further right is faster. Kernels that gather rows or boxes wait for the cache, not for either limit.",
                            charts.speedUps(Work.KERNELS),
                            charts.limits(Work.KERNELS))
                    .table(tables.times(Work.KERNELS))
                    .details(DETAILS, tables.details(Work.KERNELS));
        }
    }

    private void addOperators() {
        if (startSection("Dense operators", DENSE)) {
            page.figure("Each call reads the whole operator once, so the memory sets the pace.", charts.dense())
                    .details(DETAILS, tables.details(with(DENSE, Work.DGEMV, Work.DGEMV_TRANSPOSED)));
        }
    }

    private void addFits() {
        List<Work> both = Stream.concat(GRADIENTS.stream(), FITS.stream()).toList();
        if (startSection("Gradients and fits", both)) {
            page.figure(
                            "Shorter is faster. A fit's deviation is its error against the true matrix, which should "
                                    + "be nearly the same on every backend.",
                            charts.times("Value and gradient of least squares", GRADIENTS),
                            charts.times("Whole fits under heavy-tailed noise", FITS))
                    .table(tables.times(both))
                    .details(DETAILS, tables.details(both));
        }
    }

    private void addMachine() {
        page.heading("Machine and method")
                .table(tables.machine())
                .list(List.of(
                        "A time is the median of JMH's iterations in a warm JVM, ± its 95% confidence interval. A quick "
                                + "run has one JVM for each group of cases, so its errors leave out how JVMs differ.",
                        "A deviation is the largest distance from plain loops over the formulas, relative to the sum "
                                + "of the terms' sizes; for the loss, relative to its value and its gradient's largest entry.",
                        "The FMA limit is a loop in registers, and an exp or log counts as "
                                + Text.number(Work.EXP_FLOPS) + " operations. The memory limit is a sum over 320 MB, "
                                + "and is shown only for data that no cache holds.",
                        "Allocation is that of the calling thread in one warm call."));
    }

    private boolean startSection(String heading, List<Work> works) {
        boolean timed = !run.of(works).isEmpty();
        if (timed) {
            page.heading(heading);
        }
        return timed;
    }

    private static List<Work> with(List<Work> works, Work... yardsticks) {
        return Stream.concat(works.stream(), Stream.of(yardsticks)).toList();
    }
}
