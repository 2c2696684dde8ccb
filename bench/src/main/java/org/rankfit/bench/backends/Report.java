package org.rankfit.bench.backends;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.Page;
import org.rankfit.cli.page.Text;

/** The page of a run, which ends with the backend to choose. A section whose cases were not timed is left out. */
final class Report {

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
        report.addStart();
        before.ifPresent(earlier -> new Comparison(earlier, run).addTo(report.page));
        report.addJobs();
        report.addKernels();
        report.addMethod();
        report.addAdvice();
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
        name(
                        run,
                        "These cases gave wrong results",
                        each -> each.of().mustMatchReference() && !(each.deviation() <= Measurement.MOST_DEVIATION))
                .ifPresent(caveats::add);
        name(run, "These cases gave other bits than on one thread", each -> differsFromSerial(run, each))
                .ifPresent(caveats::add);
        name(
                        run,
                        "These cases still allocated, so the JVM may not have compiled all of their code",
                        each -> each.of().shouldAllocateNothing() && each.allocation() > 0)
                .ifPresent(caveats::add);
        return caveats;
    }

    /** A sweep's result depends on how many came before it, which the clock decides. */
    private static boolean differsFromSerial(Run run, Measurement each) {
        return !run.of(Work.SWEEPS).contains(each)
                && run.find(each.of().onThreads(1))
                        .filter(serial -> serial.fingerprint() != each.fingerprint())
                        .isPresent();
    }

    private static Optional<String> name(Run run, String fault, Predicate<Measurement> hasIt) {
        String cases = run.measurements().stream()
                .filter(hasIt)
                .map(each -> each.of().toString())
                .collect(Collectors.joining(", "));
        return cases.isEmpty() ? Optional.empty() : Optional.of(fault + ": " + cases + ".");
    }

    private void addStart() {
        page.paragraph(run.environment().summary() + ". Measured in " + Units.time(run.seconds()) + " by:")
                .code(run.command());
        caveats(run).forEach(page::note);
        page.table(tables.implementations());
    }

    private void addJobs() {
        addSection(
                "Whole fits with no options",
                "The cells are like ratings, and have no sharp rank. A cold fit is seconds.fit of the command, which "
                        + "leaves out reading. A fit's deviation is its error, and should be nearly the same on every backend.",
                Work.FITS,
                charts::times);
        addSection(
                "Steps of a fit",
                "A sweep passes over the rows and the columns, and learns the noise and the priors. The number in its "
                        + "name is its rank plus two. A gradient is a descent's, with the value of least squares.",
                Work.join(Work.SWEEPS, Work.GRADIENTS),
                charts::times);
        addSection(
                "Using a model",
                "Fit.bestCols always runs on auto, and batch predict on no backend.",
                List.of(Work.TOP_LISTS, Work.PREDICT),
                charts::times);
        addSection(
                "Kernel loss and gradient",
                "The bandwidth is half the normal residuals' deviation. The exact form (dashed) takes time m². "
                        + Advice.crossovers(run).orElse(""),
                Work.LOSSES,
                works -> charts.lossBySize());
        if (run.hasPeers()) {
            page.heading("Python peers")
                    .figure("The same residuals, in double precision, after compilation.", charts.exactLosses())
                    .table(tables.peers());
        }
    }

    private void addKernels() {
        addSection(
                "The sweep's kernels",
                "Single precision, on blocks of five lines of 200 cells, which read the entries of an aligned table in a "
                        + "random order. The number in a name is the table's width. Native's loops over cells are auto's.",
                Work.SWEEP_KERNELS,
                charts::limits);
        addSection(
                "The descent's kernels",
                "Double precision, on a tile of 512 rows and columns. The number in a name is the rank.",
                Work.DESCENT_KERNELS,
                charts::limits);
        addSection(
                "Dense kernels and operators",
                "The default backend takes native's gaussSums and vector's other kernels. Native's gaussSums computes "
                        + "its own exponentials and needs no gaussPairs, so judge those two by the exact loss.",
                Work.join(Work.KERNELS, Work.OPERATORS),
                charts::limits);
    }

    private void addSection(String heading, String caption, List<Work> works, Function<List<Work>, Chart> chart) {
        if (!run.of(works).isEmpty()) {
            page.heading(heading)
                    .figure(caption, chart.apply(works))
                    .table(tables.times(tables.rows(works)))
                    .details("Errors, counts, allocation and deviation", tables.details(works));
        }
    }

    private void addMethod() {
        page.heading("Machine and method")
                .table(tables.machine())
                .list(List.of(
                        "A time is the median of JMH's iterations in a warm JVM, ± its 95% confidence interval. A quick "
                                + "run has one JVM for each group of cases, so its errors leave out how JVMs differ.",
                        "A percentage beside a time is its share of the limit. " + Roofline.METHOD
                                + " An exp or log counts as " + Text.number(Work.EXP_FLOPS)
                                + " operations, so a cheaper formula can pass 100%.",
                        new Roofline(run).rates(),
                        "A deviation is the largest distance from plain loops over the formulas, relative to the sum "
                                + "of the terms' sizes; for the loss, relative to its value and its gradient's largest entry.",
                        "Allocation is that of the calling thread in one warm call."));
    }

    private void addAdvice() {
        List<String> advice = Advice.backends(run);
        if (!advice.isEmpty()) {
            page.heading("Which backend to choose")
                    .paragraph("The default, auto, is named unless another is faster by more than a third and by more "
                            + "than the times' errors.")
                    .list(advice);
        }
    }
}
