package org.rankfit.bench.backends;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.rankfit.bench.figure.BarChart;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Series;

/** The charts of a run. A backend has one colour in all of them. */
final class Charts {

    private final Run run;
    private final Tables tables;

    Charts(Run run) {
        this.run = run;
        tables = new Tables(run);
    }

    LineChart lossBySize() {
        LineChart chart = new LineChart(
                "Kernel loss and gradient, one thread", Axis.log("residuals m"), Axis.log("nanoseconds a residual"));
        List<String> backends = run.backends();
        for (String backend : backends) {
            chart.add(perResidual(Work.LINEAR, backend).color(backends.indexOf(backend)));
        }
        for (String backend : backends) {
            chart.add(perResidual(Work.EXACT, backend)
                    .color(backends.indexOf(backend))
                    .dashed());
        }
        return chart;
    }

    Chart exactLosses() {
        List<Measurement> all = tables.exactLosses();
        return new BarChart(
                        "Exact loss and gradient of 4,096 residuals, one thread",
                        Axis.log("milliseconds"),
                        all.stream().map(each -> Tables.nameOf(each.of())).toList())
                .add("", column(all, each -> 1e3 * each.time()), column(all, each -> 1e3 * each.error()));
    }

    Chart speedUps(List<Work> works) {
        List<Case> rows = serial(works);
        BarChart chart = new BarChart("Speed-up over the scalar backend", Axis.log("times as fast"), labels(rows));
        for (String backend : run.backends()) {
            // The scalar backend keeps its colour to itself, and is the dashed line.
            boolean scalar = backend.equals(Run.SCALAR);
            List<Optional<Ratio>> ratios = rows.stream()
                    .map(row -> tables.speedUp(row.onBackend(backend)).filter(ratio -> !scalar))
                    .toList();
            chart.add(scalar ? "" : backend, present(ratios, Ratio::value), present(ratios, Ratio::error));
        }
        return chart.baseline(Run.SCALAR, 1);
    }

    /** The share of whichever limit a case comes nearer to. */
    Chart limits(List<Work> works) {
        List<Case> rows = serial(works);
        BarChart chart = new BarChart(
                "Share of the FMA or the memory limit, whichever is nearer", Axis.linear("percent"), labels(rows));
        for (String backend : run.backends()) {
            boolean scalar = backend.equals(Run.SCALAR);
            chart.add(
                    scalar ? "" : backend, present(on(backend, rows), each -> scalar ? Double.NaN : nearerLimit(each)));
        }
        double java = 100 * run.javaFmaLimit() / run.fmaLimit();
        return (java < 100 ? chart.reference("Java's FMA limit", java) : chart).reference("the machine's limit", 100);
    }

    Chart dense() {
        List<Case> rows = List.of(Work.FORWARD.at(Suite.SENSING_MATRICES), Work.ADJOINT.at(Suite.SENSING_MATRICES));
        BarChart chart = new BarChart(
                "A dense operator of 160 MB, one thread", Axis.linear("milliseconds"), List.of("forward", "adjoint"));
        run.backends().forEach(backend -> addTimes(chart, backend, on(backend, rows)));
        List<Case> bare =
                List.of(Work.DGEMV.at(Suite.SENSING_MATRICES), Work.DGEMV_TRANSPOSED.at(Suite.SENSING_MATRICES));
        addTimes(chart, "bare dgemv", on(Case.NO_BACKEND, bare));
        double read = 1e3 * Work.FORWARD.bytes().applyAsDouble(Suite.SENSING_MATRICES) / run.memoryLimit();
        return Double.isNaN(read) ? chart : chart.reference("memory limit", read);
    }

    Chart times(String title, List<Work> works) {
        List<Case> rows = tables.rows(works);
        BarChart chart = new BarChart(title, Axis.linear("milliseconds"), labels(rows));
        run.backends().forEach(backend -> addTimes(chart, backend, on(backend, rows)));
        return chart;
    }

    private double nearerLimit(Measurement each) {
        return DoubleStream.of(tables.fmaShare(each), tables.memoryShare(each))
                .filter(Double::isFinite)
                .map(share -> Math.rint(100 * share))
                .max()
                .orElse(Double.NaN);
    }

    private Series perResidual(Work form, String backend) {
        List<Measurement> sweep = run.sweep(form, backend);
        return Series.of(
                        backend + ", " + form.name(),
                        column(sweep, each -> each.of().size()),
                        column(sweep, each -> 1e9 * each.time() / each.of().size()))
                .errors(column(sweep, each -> 1e9 * each.error() / each.of().size()));
    }

    private List<Case> serial(List<Work> works) {
        return tables.rows(works).stream().filter(row -> row.threads() == 1).toList();
    }

    private List<Optional<Measurement>> on(String backend, List<Case> rows) {
        return rows.stream().map(row -> run.find(row.onBackend(backend))).toList();
    }

    private static void addTimes(BarChart chart, String name, List<Optional<Measurement>> times) {
        chart.add(name, present(times, each -> 1e3 * each.time()), present(times, each -> 1e3 * each.error()));
    }

    private static List<String> labels(List<Case> rows) {
        return rows.stream()
                .map(row -> row.threads() > 1
                        ? "on " + row.threads() + " threads"
                        : row.work() + " " + Units.count(row.size()))
                .toList();
    }

    private static <T> double[] column(List<T> items, ToDoubleFunction<T> figure) {
        return items.stream().mapToDouble(figure).toArray();
    }

    private static <T> double[] present(List<Optional<T>> items, ToDoubleFunction<T> figure) {
        return column(items, item -> item.map(figure::applyAsDouble).orElse(Double.NaN));
    }
}
